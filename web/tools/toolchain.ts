/** Finds or fetches a Rust that compiles to WebAssembly. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const WASM = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

function succeeds(command: string, args: string[]): boolean {
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}

function hasTarget(): boolean {
  const args = ["--print", "target-libdir", "--target", WASM];
  return existsSync(execFileSync("rustc", args, { encoding: "utf8" }).trim());
}

/** For a Rust that rustup does not manage, or that cannot reach rustup's server. */
function fromCondaForge(): string {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const folder = join(cache, "gridwit", "wasm-rust");
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM}=${CONDA_RUST}`];
  const create = ["create", "-q", "-y", "-p", folder, "-c", "conda-forge", ...packages];
  if (existsSync(join(folder, "bin", "cargo")) || succeeds("micromamba", create)) {
    return join(folder, "bin");
  }
  console.error(
    `This Rust lacks the target ${WASM}, and neither rustup nor micromamba could fetch it.`,
    "Install it, or set WASM_RUST to the bin folder of a Rust that has it.",
  );
  process.exit(1);
}

/** The environment in which `cargo` has the target. */
export function wasmEnvironment(): NodeJS.ProcessEnv {
  const { WASM_RUST, PATH } = process.env;
  if (!WASM_RUST && (hasTarget() || succeeds("rustup", ["target", "add", WASM]))) {
    return process.env;
  }
  return { ...process.env, PATH: (WASM_RUST ?? fromCondaForge()) + delimiter + PATH };
}
