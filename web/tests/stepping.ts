/** The textbook search, and moves by hand. */

import assert from "node:assert/strict";
import {
  cell,
  click,
  clickCells,
  openMaze,
  pageTest,
  paste,
  pick,
  piece,
  shows,
} from "./harness.js";

pageTest("every step changes the picture and says what happened", async (page) => {
  await pick(page, "Three lines cover it");
  await click(page, "search-tab");
  await page.getByRole("switch", { name: "Rows left" }).uncheck();
  await shows(page, ".saving", /^Saves/);
  const moments = await page.evaluate(async () => {
    const part = (id: string) => document.getElementById(id) as HTMLElement;
    const seen = [];
    for (let steps = 0; ; steps++) {
      while (part("steps").textContent !== String(steps)) await new Promise((go) => setTimeout(go));
      seen.push({ picture: part("stage").innerHTML, story: part("story").textContent });
      if (part("forward").ariaDisabled === "true") return seen;
      part("forward").click();
    }
  });
  assert(moments.length > 142);
  for (const [index, { picture, story }] of moments.slice(1).entries()) {
    assert.notEqual(picture, moments[index]?.picture, story);
    assert.match(story, /row \d/i);
  }
  const stories = moments.map(({ story }) => story).join("\n");
  assert.match(stories, /Take the rook off row 1, column 2\./);
  assert.match(stories, /Go back to row 3, which was left empty\./);
});

pageTest("jigsaw searches skip twins, name turns and backtrack", async (page) => {
  await click(page, "search-tab");
  await pick(page, "Identical pieces waste time");
  await shows(page, '.pruning:has-text("Identical") .saving', /: 7 with it/);
  await pick(page, "Pieces that turn");
  await click(page, "forward");
  await shows(page, "#story", /^Lay piece 1, turned by 90°, at row 1, column 1/);
  await pick(page, "False starts");
  await click(page, "to-end");
  await shows(page, "#event", /Solution/);
  await shows(page, "#nodes", "66");
});

pageTest("a held piece turns, goes down, and does not stop a piece coming out", async (page) => {
  const heap = () => page.innerHTML('[data-figure="heap"] .drawing');
  await pick(page, "Pieces that turn");
  await click(page, "hand-tab");
  await shows(page, "#tally", "0 of 6 pieces laid.");
  const untouched = await heap();
  await piece(page, 1).click();
  await click(page, "turn");
  await shows(page, "#tally", /You hold piece 1, turned by 90°/);
  assert.notEqual(await heap(), untouched);
  await click(page, "put-down");
  await shows(page, "#tally", "0 of 6 pieces laid.");
  assert.equal(await heap(), untouched);

  await piece(page, 1).click({ clickCount: 2 });
  await clickCells(page, [1, 1]);
  await piece(page, 2).click();
  await shows(page, "#tally", "1 of 6 pieces laid. You hold piece 2.");
  await cell(page, 1, 1).click();
  await shows(page, "#tally", "0 of 6 pieces laid. You hold piece 2.");
  await page.keyboard.press("Escape");
  await shows(page, "#tally", "0 of 6 pieces laid.");
});

pageTest("a view that cannot take a puzzle says why", async (page) => {
  await click(page, "hand-tab");
  await paste(page, openMaze(60, 3));
  await shows(page, "#broken-rule", /over 2,500 cells cannot be played by hand/);
  await paste(page, "S.#\n..E");
  await clickCells(page, [1, 2], [2, 2], [2, 3]);
  await shows(page, "#standing", /Solved/);
  await click(page, "search-tab");
  await shows(page, "#no-search", /needs an exact number of steps/);
  await page.fill("#target-number", "5");
  await shows(page, "#story", /5 steps to take/);
});
