/** The page against the command, which is `GRIDWIT` or else the release build. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, TARGET } from "../tools/paths.js";
import { pageTest, paste, shows } from "./harness.js";

function gridwit(args: string[], input: string): string {
  const command = process.env.GRIDWIT ?? join(TARGET, "release", "gridwit");
  return execFileSync(command, args, { input, encoding: "utf8" });
}

for (const puzzle of ["maze", "rooks", "jigsaw"]) {
  pageTest(`the page and the command agree on examples/${puzzle}.txt`, async (page) => {
    const file = readFileSync(join(ROOT, "examples", `${puzzle}.txt`), "utf8");
    const lines = (...args: string[]) => gridwit(args, file).trimEnd().split("\n");
    const counts = lines("count");
    const charts = puzzle === "jigsaw" ? [] : lines("count", "--all");
    const answers = lines("solve", "--format", "json").map((line) => JSON.parse(line));
    const cases = gridwit(["fmt"], file).split(/^(?=[-\d])/m);
    await paste(page, file);
    for (const [index, { answer, reason }] of answers.entries()) {
      if (index > 0) await page.click("#next-case");
      await shows(page, "#case-number", `Case ${index + 1} of ${answers.length}`);
      await page
        .locator('#work[aria-busy="false"] #working[data-busy="false"]')
        .waitFor({ state: "attached" });
      await shows(page, "#answer", new RegExp(answer.toUpperCase()));
      const text = async (selector: string) => (await page.textContent(selector)) ?? "";
      assert.equal((await text("#count")).replace(/\D/g, ""), counts[index]);
      assert.equal(
        (await text("#reason")).toLowerCase(),
        reason ? `${reason.message.toLowerCase()}.` : "",
      );
      if (puzzle !== "jigsaw") {
        const chart = await page
          .locator(".chart-row")
          .evaluateAll((rows: HTMLElement[]) =>
            rows.map((row) => `${row.firstChild?.textContent}:${row.title}`.replace(/[^\d:]/g, "")),
          );
        assert.equal(chart.join(" "), charts[index]);
      }
      // The same picture means the very same solution.
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click("#download"),
      ]);
      const picture = gridwit(["solve", "--format", "svg"], cases[index] ?? "");
      assert.equal(readFileSync(await download.path(), "utf8"), picture);
    }
  });
}
