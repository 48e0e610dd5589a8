// Bundles the page: `node build.js FOLDER PACKAGES [WASM]`.
//
// It installs the locked packages under PACKAGES, so that it writes nothing beside its sources. With WASM the page
// answers for itself and works offline. Without, it asks the server that it came from.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Lists what was written, which is all that a later build may replace. */
const MANIFEST = "clausoku-page.json";

const [folder, packages, wasm] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));
/** @param {string[]} path */
const read = (...path) => readFileSync(resolve(here, ...path), "utf8");

const earlier = existsSync(join(folder, MANIFEST)) ? JSON.parse(read(folder, MANIFEST)).files : [];
const esbuild = install();

/** @type {Map<string, string | Uint8Array>} */
const files = new Map([["icon.svg", read("src/icon.svg")]]);
const worker = await bundle("engine/worker.ts");
const script = await bundle("main.ts", { WORKER: JSON.stringify(worker.text) });
const program = wasm && addHashed("clausoku", "wasm", readFileSync(wasm));
const page = read("src/index.html")
  .replace("main.ts", addHashed("page", "js", script.text))
  .replace("style.css", addHashed("style", "css", (await bundle("style.css")).text))
  .replace("<!-- program -->", program ? `<meta name="program" content="${program}" />` : "");
files.set("index.html", page).set("licences.txt", licences(script.inputs));
if (wasm) {
  const define = { FILES: JSON.stringify([...files.keys()]), VERSION: JSON.stringify(hash(page)) };
  files.set("offline.js", (await bundle("offline.ts", define)).text);
}
files.set(MANIFEST, JSON.stringify({ version: 1, files: [...files.keys(), MANIFEST] }));

const foreign = [...files.keys()].find((name) => existsSync(join(folder, name)) && !earlier.includes(name));
if (foreign) {
  console.error(`error: ${join(folder, foreign)} is not part of an earlier page, so nothing was written`);
  process.exit(2);
}
mkdirSync(folder, { recursive: true });
for (const name of earlier) rmSync(join(folder, basename(name)), { force: true });
files.forEach((content, name) => writeFileSync(join(folder, name), content));

/** @returns {typeof import("esbuild")} */
function install() {
  const [lock, stamp] = [read("package-lock.json"), join(packages, "installed")];
  if (!existsSync(stamp) || read(stamp) !== lock) {
    mkdirSync(packages, { recursive: true });
    for (const name of ["package.json", "package-lock.json"]) writeFileSync(join(packages, name), read(name));
    // Without a network, a build of the command should go on at once.
    execSync("npm ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=0", {
      cwd: packages,
      stdio: ["ignore", "ignore", "inherit"],
    });
    writeFileSync(stamp, lock);
  }
  return createRequire(join(packages, "package.json"))("esbuild");
}

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: here,
    entryPoints: [join("src", entry)],
    nodePaths: [join(packages, "node_modules")],
    target: ["chrome120", "firefox125", "safari17.4"],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    define,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/** @param {string | Uint8Array} content */
function hash(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 10);
}

/**
 * A name that changes with the content, so that no cache mixes two builds.
 * @param {string} stem
 * @param {string} ending
 * @param {string | Uint8Array} content
 */
function addHashed(stem, ending, content) {
  const name = `${stem}-${hash(content)}.${ending}`;
  files.set(name, content);
  return name;
}

/** @param {string[]} inputs */
function licences(inputs) {
  const names = inputs.flatMap((input) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []);
  const notices = [...new Set(names)].sort().map((name) => {
    const home = join(packages, "node_modules", name);
    const notice = readdirSync(home).filter((file) => /^licen[cs]e/i.test(file));
    return [name, ...notice.map((file) => read(home, file))].join("\n\n");
  });
  return [`clausoku\n\n${read("LICENSE-MIT")}`, ...notices].join("\n---\n\n");
}
