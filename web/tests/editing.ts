/** The ways of making a puzzle. */

import assert from "node:assert/strict";
import { cell, click, pageTest, paste, pick, piece, settled, shows } from "./harness.js";

pageTest("walls toggle, S and D are dragged, and the chart sets T", async (page) => {
  await paste(page, "2 4 7\nS..D\n....");
  await shows(page, "#chart", "T = 31T = 56T = 71");
  await page.getByText("T = 5").click();
  await shows(page, "#count", "6 solutions");
  await cell(page, 1, 3).click();
  await cell(page, 1, 1).dragTo(cell(page, 2, 1));
  await cell(page, 1, 4).dragTo(cell(page, 2, 4));
  await shows(page, "#source", "2 4 5\n..X.\nS..D\n0 0 0\n");
  await page.fill("#columns", "2");
  await page.press("#columns", "Enter");
  await shows(page, "#source", "2 2 5\n..\nSD\n0 0 0\n");
});

pageTest("a change of size keeps all that it can", async (page) => {
  const setRows = async (rows: string) => {
    await page.fill("#rows", rows);
    await page.press("#rows", "Enter");
  };
  await paste(page, `1 60 59\nS${".".repeat(58)}D`);
  await setRows("2");
  await shows(page, "#source", /^2 60 59\n/);
  for (const rows of ["", "0", "99"]) {
    await setRows(rows);
    await shows(page, "#notice", /from 1 to 50/);
    await shows(page, "#rows", "2");
  }
  await paste(page, "1 1\nFFFF\n1 2\nFOFF\nFFFI");
  await page.check("#variant");
  await setRows("2");
  await shows(page, "#source", /^2 1\n.*\n1 2\nFOFF\n/s);
  await shows(page, "#question", /turned freely/);
});

pageTest("a click changes the nearest side of a piece", async (page) => {
  await paste(page, "1 1\nFFFF");
  const box = await piece(page, 1).boundingBox();
  assert(box);
  await piece(page, 1).click({ position: { x: box.width / 2, y: box.height * 0.85 } });
  await shows(page, "#source", /FFOF/);
  await piece(page, 1).click({ position: { x: box.width * 0.15, y: box.height / 2 } });
  await shows(page, "#source", /FFOO/);
});

pageTest("every example opens, and each puzzle can be generated", async (page) => {
  const links = await page
    .locator("#examples optgroup option")
    .evaluateAll((options) =>
      options
        .map((option) => option.getAttribute("value") ?? "")
        .filter((link) => link.startsWith("v1")),
    );
  assert(links.length >= 9);
  const generated = new Set<string>();
  for (const link of links) {
    await page.selectOption("#examples", link);
    await shows(page, "#link", new RegExp(`#${link}$`));
    await shows(page, "#count", /solution/);
    const puzzle = link.split("-")[1] ?? "";
    if (["maze", "rooks", "jigsaw"].includes(puzzle) && !generated.has(puzzle)) {
      generated.add(puzzle);
      await page.selectOption("#property", "unique");
      await page.click("#generate");
      await shows(page, "#link", new RegExp(`#(?!${link}$)v1-${puzzle}`));
      await shows(page, "#count", "1 solution");
    }
  }
  assert.equal(generated.size, 3);
});

pageTest("the eight queens have their 92 solutions, in both searches", async (page) => {
  await paste(page, `8 8${"\n########".repeat(8)}`);
  await shows(page, "#count", "40,320 solutions");
  await page.check("#variant");
  await shows(page, "#count", "92 solutions");
  await page.click("#search-tab");
  await shows(page, "#steps", "0");
  for (const solutions of ["1", "2"]) {
    await page.click("#next-solution");
    await shows(page, "#solutions", solutions);
    await shows(page, "#next-solution", "Next solution");
    await shows(page, "#event", /Solution/);
  }
  await page.click("#to-end");
  await shows(page, "#story", /over/);
  await shows(page, "#solutions", "92");
});

pageTest("a field keeps what is being typed, and refuses what is no whole number", async (page) => {
  await page.locator("#target-number").selectText();
  await page.keyboard.type("2.5", { delay: 30 });
  await settled(page);
  await shows(page, "#target-number", "2.5");
  await shows(page, "#notice", /T must be a whole number/);
  await page.keyboard.press("Tab");
  await shows(page, "#target-number", "2");
  await shows(page, "#question", /exactly 2 steps/);

  await pick(page, "Twelve pieces");
  await page.fill("#rows", "2");
  // One task types in the next field, so that the new jigsaw cannot come before.
  await page.locator("#columns").evaluate((field: HTMLInputElement) => {
    field.focus();
    field.select();
    document.execCommand("insertText", false, "5");
  });
  await shows(page, "#source", /^2 4\n/);
  await shows(page, "#columns", "5");
  await page.keyboard.press("Enter");
  await shows(page, "#source", /^2 5\n/);
});

pageTest("the slider keeps its range under a drag, which is undone at once", async (page) => {
  await paste(page, "2 2 40\nS.\n.D");
  await page.locator("#target").scrollIntoViewIfNeeded();
  const box = await page.locator("#target").boundingBox();
  assert(box);
  await page.mouse.move(box.x + box.width - 5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 8 });
  await page.mouse.up();
  await shows(page, "#target-number", "20");
  await click(page, "undo");
  await shows(page, "#target-number", "40");
});

pageTest("S leaves no wall behind, however near its cell it is released", async (page) => {
  await paste(page, "2 3 2\nS..\n..D");
  await cell(page, 1, 1).hover();
  const box = await cell(page, 1, 1).boundingBox();
  assert(box);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 2, box.y + box.height / 2);
  await shows(page, "#source", /\n\.S\./);
  await page.mouse.up();
  await settled(page);
  await shows(page, "#source", "2 3 2\n.S.\n..D\n0 0 0\n");
});
