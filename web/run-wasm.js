#!/usr/bin/env node
// Runs the static page's WebAssembly under Node, to check and to time it. It prints what `clausoku --json` does.
//
//     CLAUSOKU_PAGE=DIR web/run-wasm.js unique|count|export [--compare WHAT] [--timeout SECONDS] [--warm-up] FILE…

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { Program } from "./src/engine/program.js";

/** With `--warm-up`, each puzzle is first run for so many seconds, so that V8 has optimised what is timed. */
const WARM_UP = 0.01;

const [string, boolean] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
const options = { compare: string, timeout: string, jobs: string, json: boolean, "warm-up": boolean };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const [type, ...files] = positionals;
const folder = process.env.CLAUSOKU_PAGE ?? ".";
const wasm = readdirSync(folder).find((name) => name.endsWith(".wasm"));
if (!wasm) throw new Error("CLAUSOKU_PAGE must name a folder that scripts/build-page wrote");
const program = new Program(new WebAssembly.Module(readFileSync(join(folder, wasm))));

/**
 * @param {string} name
 * @param {number | undefined} timeout
 */
function respond(name, timeout) {
  const puzzle = { name, text: readFileSync(name, "utf8") };
  return JSON.parse(program.respond(JSON.stringify({ puzzle, query: { type }, compare: flags.compare, timeout })));
}

if (flags["warm-up"]) files.forEach((file) => respond(file, WARM_UP));
let status = 0;
for (const source of files) {
  const start = performance.now();
  const response = respond(source, flags.timeout ? Number(flags.timeout) : undefined);
  console.log(JSON.stringify({ source, ...response, ms: performance.now() - start }));
  const isLate = response.verdict === "unknown" || response.exact === false;
  status = Math.max(status, response.error ? 2 : isLate ? 3 : (response.verdict ?? "unique") === "unique" ? 0 : 1);
}
process.exitCode = status;
