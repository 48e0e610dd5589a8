// The program as WebAssembly, with a worker for each request that is running.
//
// A static host cannot give a page shared memory, so nothing can interrupt a worker: a request is cancelled by ending
// it. Another always stands ready.

import type { Diagnostic, Listing, QueryType, Request, Response } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import type { Reply } from "./worker.ts";

/** The bundled text of worker.ts, so that starting one needs no network. */
declare const WORKER: string;

/** A cancelled request may end by itself in this time, which saves a worker that has its kinds checked. */
const GRACE_MS = 40;
/** An edit asks three things at once, and one more stands ready. */
const MOST_IDLE = 4;
/** A worker that has grown past this is ended, since that alone gives its memory back. */
const LARGEST_KEPT = 256 << 20;

const NATIVE = "the native program, `clausoku`";

export class Workers implements Engine {
  readonly isNative = false;
  readonly #module: Promise<WebAssembly.Module>;
  readonly #script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  /** The one that was used last is last. */
  readonly #idle: Worker[] = [];

  constructor(address: string) {
    this.#module = fetch(address).then(async (file) =>
      file.headers.get("Content-Type") === "application/wasm"
        ? WebAssembly.compileStreaming(file)
        : WebAssembly.compile(await file.arrayBuffer()),
    );
  }

  async respond<Type extends QueryType>(request: Request<Type>, signal?: AbortSignal): Promise<Response<Type>> {
    const { json, crash } = await this.#run(JSON.stringify(request), signal);
    const message = `the solver stopped (${crash})`;
    const hint = `the puzzle may need more memory or stack than a browser gives, so try ${NATIVE}`;
    return json ? JSON.parse(json) : ({ error: { message, hint } } as Response<Type>);
  }

  async listing(): Promise<Listing> {
    const { json, crash } = await this.#run(null);
    if (!json) throw new Error(crash);
    return JSON.parse(json);
  }

  async certificate(): Promise<Diagnostic> {
    const hint = "download the text, and run `clausoku unique FILE --proof DIR`";
    return { message: `A certificate is written by CaDiCaL, which is only in ${NATIVE}`, hint };
  }

  async #run(message: string | null, signal?: AbortSignal): Promise<Reply> {
    const module = await this.#module;
    signal?.throwIfAborted();
    const worker = this.#idle.pop() ?? this.#start(module);
    if (!this.#idle.length) this.#idle.push(this.#start(module));
    return new Promise((resolve, reject) => {
      let ending: ReturnType<typeof setTimeout> | undefined;
      const cancel = () => {
        ending = setTimeout(() => finish({ size: Infinity }), GRACE_MS);
        reject(signal?.reason);
      };
      const finish = (reply: Reply) => {
        clearTimeout(ending);
        signal?.removeEventListener("abort", cancel);
        worker.onmessage = worker.onerror = null;
        if (reply.size > LARGEST_KEPT) worker.terminate();
        else if (this.#idle.push(worker) > MOST_IDLE) this.#idle.shift()?.terminate();
        resolve(reply);
      };
      signal?.addEventListener("abort", cancel);
      worker.onmessage = ({ data }) => finish(data);
      worker.onerror = (fault) => finish({ crash: fault.message, size: Infinity });
      worker.postMessage(message);
    });
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(this.#script);
    worker.postMessage(module);
    return worker;
  }
}
