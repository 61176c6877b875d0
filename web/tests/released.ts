/** Links that the released playground wrote still open. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools/paths.js";
import { HOME, open, pageTest, shows } from "./harness.js";

pageTest("released links open the same puzzles", async (page) => {
  const table = readFileSync(join(ROOT, "tests", "released", "links.tsv"), "utf8");
  const rows = table.trimEnd().split("\n").slice(1);
  assert(rows.length > 0);
  for (const row of rows) {
    const [fragment, answer, count] = row.split("\t");
    await open(page, `${HOME}${fragment}`);
    await shows(page, "#answer", new RegExp(`\\b${answer}\\b`));
    await shows(page, "#count", new RegExp(`^${count} solution`));
  }
});
