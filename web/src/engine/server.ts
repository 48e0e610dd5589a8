// The native program, over HTTP. Dropping a connection cancels its query.
//
// While the server is away or busy, each request waits and tries again, so the page goes on where it was.

import type { Diagnostic, Listing, QueryType, Request, Response as Answer } from "../protocol.ts";
import type { Engine } from "./engine.ts";

const RETRY_MS = 500;

export class Server implements Engine {
  readonly isNative = true;

  constructor(private readonly onReach: (isReached: boolean) => void) {}

  respond<Type extends QueryType>(request: Request<Type>, signal?: AbortSignal): Promise<Answer<Type>> {
    return this.#fetch("request", request, signal, (reply) => reply.json());
  }

  listing(): Promise<Listing> {
    return this.#fetch("catalogue", undefined, undefined, (reply) => reply.json());
  }

  certificate(text: string, signal: AbortSignal): Promise<Blob | Diagnostic> {
    const read = async (reply: Response) => (reply.ok ? reply.blob() : (await reply.json()).error);
    return this.#fetch("certificate", { text }, signal, read);
  }

  async #fetch<Result>(
    route: string,
    body: object | undefined,
    signal: AbortSignal | undefined,
    read: (reply: Response) => Promise<Result>,
  ): Promise<Result> {
    const post = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    for (;;) {
      try {
        const reply = await fetch(`api/${route}`, { ...post, signal });
        this.onReach(true);
        if (reply.status !== 503) {
          const result = await read(reply);
          signal?.throwIfAborted();
          return result;
        }
      } catch {
        signal?.throwIfAborted();
        this.onReach(false);
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
