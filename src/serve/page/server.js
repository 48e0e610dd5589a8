// Questions to the server. Cancelling a task drops its connection, which cancels its query.

/** @import { Ask, Diagnostic, Kind } from "./types.js" */

/** An answer that is a diagnostic: a message, and perhaps a hint and a place. The puzzle's warnings come with it. */
export class Refusal extends Error {
  /**
   * @param {Diagnostic} diagnostic
   * @param {Diagnostic[]} warnings
   */
  constructor(diagnostic, warnings = []) {
    super(diagnostic.message);
    this.diagnostic = diagnostic;
    this.warnings = warnings;
  }
}

/**
 * The latest task of each sort.
 * @type {Map<string, AbortController>}
 */
const running = new Map();

export function cancelAll() {
  running.forEach((task) => task.abort());
}

/**
 * Cancels the last task of this sort, and gives the function by which a new one asks its questions.
 * @param {string} sort
 * @returns {Ask}
 */
export function newTask(sort) {
  running.get(sort)?.abort();
  const task = new AbortController();
  running.set(sort, task);
  const { signal } = task;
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

/** @returns {Promise<{ kinds: Kind[], examples: { name: string, text: string }[] }>} */
export async function catalogue() {
  return (await fetch("api/catalogue")).json();
}
