/** Pasted and opened files, and the rules under which they are read. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { cell, click, pageTest, paste, pick, saved, settled, shows } from "./harness.js";

const POJ_SAMPLE = "2 1\n#.\n.#\n4 4\n...#\n..#.\n.#..\n#...\n-1 -1\n";

/** Selects `old` in the file, where it first follows `after`, and presses keys. */
async function retype(page: Page, after: string, old: string, ...keys: string[]): Promise<void> {
  await page.locator("#source").evaluate(
    (box: HTMLTextAreaElement, [after = "", old = ""]) => {
      const start = box.value.indexOf(after + old) + after.length;
      box.focus();
      box.setSelectionRange(start, start + old.length);
    },
    [after, old],
  );
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

pageTest("a pasted file is read under the judge's rules", async (page) => {
  await pick(page, "Eight queens");
  await paste(page, POJ_SAMPLE);
  await click(page, "next-case");
  await shows(page, "#count", "1 solution");
  await page.check("#variant");
  await shows(page, "#count", "0 solutions");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await retype(page, "", POJ_SAMPLE, "Control+c", "Control+v");
  await click(page, "next-case");
  await shows(page, "#count", "1 solution");

  await pick(page, "Pieces that turn");
  await paste(page, "1 2\nFOFF\nFFIF");
  await shows(page, "#question", /unturned/);
  await shows(page, "#solve-answer", /NO/);
});

pageTest("typing in a case stays on it, and keeps its rules", async (page) => {
  await paste(page, POJ_SAMPLE);
  await click(page, "next-case");
  await page.check("#variant");
  await retype(page, "4 4\n", ".", "Backspace");
  await shows(page, "#error-message", /^Line/);
  await shows(page, "#case-number", "Case 2 of 2");
  await page.keyboard.press("#");
  await shows(page, "#source", /4 4\n#\.\.#/);
  await page.locator("#error").waitFor({ state: "hidden" });
  await shows(page, "#case-number", "Case 2 of 2");
  await shows(page, "#question", /4 non-attacking queens/);
});

pageTest("a file that is mended after pasting inherits no rule", async (page) => {
  await pick(page, "Eight queens");
  await paste(page, "4 4\n...#\n..#.\n.#..\n#..\n-1 -1");
  await page.reload();
  await shows(page, "#error-message", /^Line/);
  assert(await page.locator("#solve-panel").evaluate((panel: HTMLElement) => panel.inert));
  await retype(page, ".#..\n#", "", ".");
  await shows(page, "#count", "1 solution");

  await pick(page, "A gift draw");
  await page.selectOption("#rule", "one-chain");
  await paste(page, "#.#\n###\n###");
  await page.getByRole("button", { name: "Open cells: #" }).click();
  await shows(page, "#count", "4 solutions");
});

pageTest("choices outlast changes to the text, and follow their case", async (page) => {
  await pick(page, "A gift draw");
  await page.selectOption("#rule", "one-chain");
  await retype(page, "Flo,,Ed\n", "");
  await page.keyboard.insertText("Gina,,\nHal,,");
  await cell(page, "Hal", "Gina").waitFor();
  await shows(page, "#question", /single ring/);

  await pick(page, "Who works which day");
  await page.fill("#target-number", "2");
  await cell(page, "Ada", "Mon").click();
  await shows(page, "#source", /Ada,0,1,0,0/);
  await retype(page, "Ada,", "0", "?", "Backspace", "1");
  await shows(page, "#source", /Ada,1,1,0,0/);
  await shows(page, "#question", /2 non-attacking rooks/);

  await paste(page, POJ_SAMPLE);
  await click(page, "next-case");
  await page.check("#variant");
  await retype(page, "", "2 1\n#.\n.#\n", "Backspace");
  await shows(page, "#case-number", "Case 1 of 1");
  await shows(page, "#question", /queens/);
  await page.keyboard.insertText("2 2\n##\n##\n");
  await shows(page, "#case-number", "Case 1 of 2");
  await shows(page, "#count", "2 solutions");
});

export async function drawFromNames(page: Page): Promise<void> {
  const names = ["Ada", "Ben", "Cy", "Di", "Zoë"];
  await pick(page, "Eight queens");
  await paste(page, names.join("\n"));
  await page.getByRole("button", { name: "Read as: List of people" }).click();
  await shows(page, "#count", "44 solutions");
  await page.selectOption("#rule", "one-chain");
  await shows(page, "#count", "24 solutions");
  await click(page, "go-to-draw");
  await shows(page, "#sample-answer", /Drawn/);
  const cells = await page.locator("#pairs td").allTextContents();
  const receiverOf = new Map(names.map((_, row) => [cells[2 * row], cells[2 * row + 1]]));
  const ring: (string | undefined)[] = ["Ada"];
  while (ring.length < names.length) ring.push(receiverOf.get(ring.at(-1)));
  assert.deepEqual(ring.toSorted(), names);
}

pageTest("an organiser gets from a list of names to a draw that lasts", async (page) => {
  await drawFromNames(page);
  const [table, seed] = [await saved(page, "sample-csv"), await page.innerText("#seed")];
  const cells = await page.locator("#pairs td").allTextContents();
  assert(table.endsWith(`\n${cells[8]},${cells[9]}\n`));
  await click(page, "draw");
  await shows(page, "#seed", new RegExp(`^(?!${seed})The`));
  await click(page, "undo");
  await page.reload();
  await shows(page, "#seed", seed);
  assert.equal(await saved(page, "sample-csv"), table);

  await page.selectOption("#rule", "no-mutual");
  await retype(page, "Di", "\nZoë", "Backspace");
  await click(page, "solve-tab");
  await shows(page, "#count", "6 solutions");
  await retype(page, "Ben", "\nCy\nDi", "Backspace");
  await shows(page, "#solve-answer", /NO/);
});

pageTest("an edited board is written so that it reads as it is shown", async (page) => {
  const boards: [file: string, row: string, column: string, written: string][] = [
    [
      "name,group\nAda,a\nBen,a\nCy,\nDi,",
      "Cy",
      "Di",
      "name,excluded\nAda,Ben\nBen,Ada\nCy,Di\nDi,\n",
    ],
    [
      ';Mon;"Tue, late"\nAda;yes;yes\nBen;yes;yes',
      "Ada",
      "Mon",
      ',Mon,"Tue, late"\nAda,0,1\nBen,1,1\n',
    ],
    ["R11\n111\n111", "2", "2", "3 3\nR##\n#.#\n###\n-1 -1\n"],
  ];
  for (const [file, row, column, written] of boards) {
    await paste(page, file);
    await cell(page, row, column).click();
    await shows(page, "#source", written);
    await shows(page, "#count", /solution/);
    const count = await page.innerText("#count");
    await pick(page, "Eight queens");
    await paste(page, written);
    await shows(page, "#count", count);
  }
});

pageTest("a file in UTF-16 opens, and one in an old code page is refused", async (page) => {
  const open = (encoding: BufferEncoding, mark: string) => {
    const buffer = Buffer.from(`${mark}name\r\nZoë\r\nRené\r\n`, encoding);
    return page.setInputFiles("#file", { name: "list.csv", mimeType: "text/csv", buffer });
  };
  await open("utf16le", "\ufeff");
  await cell(page, "Zoë", "René").waitFor();
  await shows(page, "#link", "");
  await open("latin1", "");
  await shows(page, "#error-message", /save the file as UTF-8/);
  assert(await page.isVisible("#behind"));
});
