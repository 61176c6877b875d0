import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file runs from `build/tools`. */
export const WEB = fileURLToPath(new URL("../..", import.meta.url));
export const ROOT = join(WEB, "..");
export const DIST = join(WEB, "dist");
export const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
