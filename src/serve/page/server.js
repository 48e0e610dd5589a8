// Questions to the server. Only the latest task runs: starting one drops the connection of the one
// before, which cancels its query.

/** An answer that is a diagnostic: a message, and perhaps a hint and a place. */
export class Refusal extends Error {
  constructor(diagnostic) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
  }
}

let running = new AbortController();

/** Cancels what is running, and gives the function by which a new task asks its questions. */
export function newTask() {
  running.abort();
  const { signal } = (running = new AbortController());
  return async (route, request) => {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    const isJson = reply.headers.get("Content-Type") === "application/json";
    const answer = await (isJson ? reply.json() : reply.blob());
    signal.throwIfAborted();
    if (!reply.ok) throw new Refusal(answer.error);
    return answer;
  };
}

export async function catalogue() {
  return (await fetch("api/catalogue")).json();
}
