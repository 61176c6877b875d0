/** Nothing is lost: Undo, Redo, Reload and Back. */

import assert from "node:assert/strict";
import { cell, click, clickCells, HOME, pageTest, paste, pick, settled, shows } from "./harness.js";

const FIVE = `// homework\n${[1, 2, 3, 4, 5].map((steps) => `1 3 ${steps}\nS.D\n`).join("")}`;

pageTest("every kind of change is undone and redone, by button and by key", async (page) => {
  const texts = [await page.inputValue("#source")];
  const changes = [
    () => paste(page, "// mine\n2 3 3\nS..\n..D\n2 2 1\nSD\n.?\n"),
    () => cell(page, 1, 2).click(),
    () => cell(page, 1, 1).dragTo(cell(page, 2, 1)),
    () => page.fill("#rows", "4").then(() => page.press("#rows", "Enter")),
    () => page.click("#generate"),
    () => pick(page, "A gift draw"),
    () => cell(page, "Ada", "Cy").click(),
    () => pick(page, "Eight queens"),
  ];
  for (const change of changes) {
    await change();
    await page.waitForFunction(
      (before) => document.querySelector("textarea")?.value !== before,
      texts.at(-1),
    );
    await settled(page);
    texts.push(await page.inputValue("#source"));
  }
  for (const text of texts.toReversed().slice(1)) {
    await page.keyboard.press("Control+z");
    await shows(page, "#source", text);
  }
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await click(page, "redo");
  await shows(page, "#error-message", /^Line 7/);
  for (const text of texts.slice(2)) {
    await page.keyboard.press("Control+Shift+Z");
    await shows(page, "#source", text);
  }
});

pageTest("a smaller size and back keeps the drawing", async (page) => {
  const drawn = await page.inputValue("#source");
  for (const rows of ["3", "2", "5"]) {
    await page.fill("#rows", rows);
    await page.press("#rows", "Enter");
    await shows(page, "#source", new RegExp(`^${rows} 6`));
  }
  await shows(page, "#source", drawn);
});

pageTest("Reload and Back keep the whole file, the case and the history", async (page) => {
  const assertKept = async () => {
    await shows(page, "#source", FIVE);
    await shows(page, "#case-number", "Case 2 of 5");
    await shows(page, "#solve-answer", /YES/);
  };
  await paste(page, FIVE);
  await click(page, "next-case");
  await page.reload();
  await assertKept();
  for (const elsewhere of ["about:blank", `${HOME}#v1-rooks-1x1-1-1`]) {
    await page.goto(elsewhere);
    if (elsewhere.includes("#")) await shows(page, "#question", /1 non-attacking rook/);
    await page.goBack();
    await assertKept();
  }
  await pick(page, "Eight queens");
  await page.reload();
  await shows(page, "#question", /queens/);
  await click(page, "undo");
  await assertKept();
});

pageTest("Undo takes back the last thing done by hand, and shows its tab", async (page) => {
  await pick(page, "Nobody in their own seat");
  await click(page, "hand-tab");
  await clickCells(page, [1, 2], [2, 3], [3, 4], [2, 3]);
  await shows(page, "#tally", /^2 of 5/);
  await click(page, "solve-tab", "undo");
  await shows(page, "#tally", /^3 of 5/);
  assert(await page.isVisible("#tally"));
  await click(page, "clear");
  await shows(page, "#tally", /^0 of 5/);
  await click(page, "undo");
  await shows(page, "#tally", /^3 of 5/);
});

pageTest("a search keeps its place when a tab is clicked", async (page) => {
  await click(page, "search-tab", "forward", "forward", "forward");
  await shows(page, "#steps", "3");
  await click(page, "search-tab", "solve-tab", "hand-tab", "search-tab", "forward");
  await shows(page, "#steps", "4");
});
