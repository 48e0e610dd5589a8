// Questions to the server. Cancelling a task drops its connection, which cancels its query.

/** An answer that is a diagnostic: a message, and perhaps a hint and a place. The puzzle's warnings come with it. */
export class Refusal extends Error {
  constructor(diagnostic, warnings = []) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
    this.warnings = warnings;
  }
}

/** The latest task of each sort. */
const running = new Map();

export function cancelAll() {
  running.forEach((task) => task.abort());
}

/** Cancels the last task of this sort, and gives the function by which a new one asks its questions. */
export function newTask(sort) {
  running.get(sort)?.abort();
  running.set(sort, new AbortController());
  const { signal } = running.get(sort);
  return async (route, request) => {
    const headers = { "Content-Type": "application/json" };
    const options = { method: "POST", headers, body: JSON.stringify(request), signal };
    const reply = await fetch(`api/${route}`, options).catch((fault) => {
      signal.throwIfAborted();
      throw new Refusal({ message: `the server does not answer (${fault.message}): is it still running?` });
    });
    const isJson = reply.headers.get("Content-Type") === "application/json";
    const answer = await (isJson ? reply.json() : reply.blob());
    signal.throwIfAborted();
    if (!reply.ok) throw new Refusal(answer.error, answer.warnings);
    return answer;
  };
}

export async function catalogue() {
  return (await fetch("api/catalogue")).json();
}
