// Whatever answers requests: the native program behind `serve`, or WebAssembly in workers.

import type { Diagnostic, Listing, QueryType, Request, Response } from "../protocol.ts";

export interface Engine {
  readonly isNative: boolean;
  /** A failure is a response with an `error`. It rejects only once `signal` has cancelled it. */
  respond<Type extends QueryType>(request: Request<Type>, signal?: AbortSignal): Promise<Response<Type>>;
  listing(): Promise<Listing>;
  /** A zip of the puzzle and its certificate, or why there is none. */
  certificate(text: string, signal: AbortSignal): Promise<Blob | Diagnostic>;
}

/** For `catch`: a task that was cancelled has nothing to say. */
export function unlessCancelled(fault: unknown): undefined {
  if (!(fault instanceof DOMException && fault.name === "AbortError")) throw fault;
}
