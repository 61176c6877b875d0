/** Fills `dist` with the WebAssembly, its loader and the static files. `tsc` adds the scripts. */

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, ROOT, TARGET, WEB } from "./paths.js";
import { WASM, wasmEnvironment } from "./toolchain.js";

const MOST_COMPRESSED_BYTES = 1_300_000;

function cargo(args: string[], env = process.env): void {
  execFileSync("cargo", args, { cwd: ROOT, env, stdio: "inherit" });
}

const build = ["build", "--locked", "--package", "gridwit-web", "--profile", "web"];
cargo([...build, "--target", WASM], wasmEnvironment());

const module = join(TARGET, WASM, "web", "gridwit_web.wasm");
const bound = join(WEB, "build", "wasm");
const binder = ["--package", "gridwit-bind", "--example", "gridwit-bind"];
cargo(["run", ...binder, "--profile", "tool", "--", module, bound]);

rmSync(DIST, { recursive: true, force: true });
cpSync(join(WEB, "static"), DIST, { recursive: true });
for (const file of ["gridwit.js", "gridwit_bg.wasm"]) cpSync(join(bound, file), join(DIST, file));

const bytes = gzipSync(readFileSync(join(DIST, "gridwit_bg.wasm"))).length;
console.log(`The WebAssembly takes ${bytes} bytes with gzip.`);
if (bytes >= MOST_COMPRESSED_BYTES) throw new Error(`the limit is ${MOST_COMPRESSED_BYTES} bytes`);
