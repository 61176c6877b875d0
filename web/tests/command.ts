/** The page against the command, which is `GRIDWIT` or else the release build. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, TARGET } from "../tools/paths.js";
import { click, DESKTOP, pageTest, paste, saved, settled, shows } from "./harness.js";

function gridwit(args: string[], input: string): string {
  const command = process.env.GRIDWIT ?? join(TARGET, "release", "gridwit");
  // The last digits of rounded odds depend on the instructions, and the page has no others.
  const env = { ...process.env, GRIDWIT_INSTRUCTIONS: "portable" };
  return execFileSync(command, args, { input, env, encoding: "utf8", stdio: "pipe" });
}

for (const puzzle of ["maze", "rooks", "jigsaw"]) {
  pageTest(
    `the page and the command agree on examples/${puzzle}.txt`,
    async (page) => {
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
          .locator('#work[aria-busy="false"] #solve-task[data-status="done"]')
          .waitFor({ state: "attached" });
        await shows(page, "#solve-answer", new RegExp(answer.toUpperCase()));
        const text = async (selector: string) => (await page.textContent(selector)) ?? "";
        assert.equal((await text("#count")).replace(/\D/g, ""), counts[index]);
        assert.equal(
          (await text("#solve-reason")).toLowerCase(),
          reason ? `${reason.message.toLowerCase()}.` : "",
        );
        if (puzzle !== "jigsaw") {
          const chart = await page
            .locator(".chart-row")
            .evaluateAll((rows: HTMLElement[]) =>
              rows.map((row) =>
                `${row.firstChild?.textContent}:${row.title}`.replace(/[^\d:]/g, ""),
              ),
            );
          assert.equal(chart.join(" "), charts[index]);
        }
        // The same picture means the very same solution.
        const picture = gridwit(["solve", "--format", "svg"], cases[index] ?? "");
        assert.equal(await saved(page, "solve-svg"), picture);
      }
    },
    [DESKTOP],
  );
}

pageTest(
  "a worksheet and its key print on the same whole pages",
  async (page) => {
    const mazes = gridwit(
      ["generate", "maze", "--size", "6x6", "--cases", "14", "--seed", "1"],
      "",
    );
    await page.goto("about:blank");
    for (const [options, format] of [
      [["--blank"], "A4"],
      [[], "Letter"],
    ] as const) {
      await page.setContent(gridwit(["solve", "--format", "html", ...options], mazes));
      assert.match((await page.locator("svg").last().textContent()) ?? "", /13\. From.*14\. From/s);
      const printed = (await page.pdf({ format })).toString("latin1");
      assert.equal(printed.match(/\/Type \/Page\b/g)?.length, 4);
    }
  },
  [DESKTOP],
);

const BOARDS: [file: string, options: Record<string, string>][] = [
  ["people.csv", {}],
  ["rota.csv", { open: "x" }],
  ["tracks.csv", {}],
  ["garden.txt", {}],
  ["queens.txt", {}],
  ["courtyard.map", { start: "1,1", door: "6,12" }],
];

pageTest("opened boards give the command's counts, odds and draws", async (page) => {
  await page.click("#options summary");
  for (const [name, options] of BOARDS) {
    const path = join(ROOT, "examples", "boards", name);
    const flags = Object.entries(options).flatMap(([option, value]) => [`--${option}`, value]);
    const printed = (...args: string[]) => gridwit([...args, ...flags], readFileSync(path, "utf8"));
    await page.setInputFiles("#file", path);
    await shows(page, "#file-name", name);
    for (const [option, value] of Object.entries(options))
      await page.fill(`#option-${option}`, value);
    await settled(page);

    await click(page, "solve-tab");
    await shows(page, "#count", /\d/);
    const count = (await page.textContent("#count"))?.replace(/[^\d.]/g, "");
    assert.equal(count, printed("count").trim(), name);
    await click(page, "odds-tab");
    assert.equal(await saved(page, "odds-csv"), `\ufeff${printed("odds", "--format", "csv")}`);
    assert.equal(await saved(page, "odds-svg"), printed("odds", "--format", "svg"));
    await click(page, "sample-tab", "draw");
    await shows(page, "#seed", /\d/);
    const seed = (await page.textContent("#seed"))?.replace(/\D/g, "") ?? "";
    const draw = printed("sample", "--seed", seed, "--format", "csv");
    const gifts = draw.replace(/^.*/, "giver,receiver").replace(/^1,yes,1,(.*),$/gm, "$1");
    assert.equal(await saved(page, "sample-csv"), `\ufeff${name === "people.csv" ? gifts : draw}`);
  }
});
