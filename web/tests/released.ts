/** What a released playground wrote still opens. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools/paths.js";
import { click, DESKTOP, HOME, open, pageTest, shows } from "./harness.js";

pageTest(
  "released links open the same puzzles",
  async (page) => {
    const table = readFileSync(join(ROOT, "tests", "released", "links.tsv"), "utf8");
    const rows = table.trimEnd().split("\n").slice(1);
    assert(rows.length > 0);
    for (const row of rows) {
      const [fragment, answer, count] = row.split("\t");
      await open(page, `${HOME}${fragment}`);
      await shows(page, "#solve-answer", new RegExp(`\\b${answer}\\b`));
      await shows(page, "#count", new RegExp(`^${count} solution`));
    }
  },
  [DESKTOP],
);

pageTest(
  "a released session opens with its cases, moves and history",
  async (page) => {
    const stored = readFileSync(join(ROOT, "tests", "released", "session-1.json"), "utf8");
    await page.evaluate((stored) => history.replaceState(JSON.parse(stored), ""), stored);
    await page.reload();
    await shows(page, "#case-number", "Case 2 of 2");
    await shows(page, "#tally", "1 of 2 pieces placed.");
    await click(page, "undo", "undo");
    await shows(page, "#question", /in a single ring/);
    await shows(page, "#sample-answer", /Drawn/);
  },
  [DESKTOP],
);
