// A worker. Its first message is the module. Each one after that is a request in JSON, or null for the listing.

import { Program } from "./program.js";

export interface Reply {
  json?: string;
  /** Why the program stopped, if it did. */
  crash?: string;
  size: number;
}

let program: Program | undefined;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string | null>) => {
  if (data instanceof WebAssembly.Module) return void (program = new Program(data));
  try {
    if (!program) throw new Error("it could not be started");
    const json = data === null ? program.listing() : program.respond(data as string);
    postMessage({ json, size: program.size } satisfies Reply);
  } catch (fault) {
    postMessage({ crash: String(fault), size: Infinity } satisfies Reply);
  }
};
