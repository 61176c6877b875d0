/** The ways of making a puzzle. */

import assert from "node:assert/strict";
import { cell, pageTest, paste, piece, shows } from "./harness.js";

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

pageTest("text that the board or an example replaces can be brought back", async (page) => {
  const typed = "// homework\n1 3 2\nS.D\n2 2 1\nSD\n.?\n1 2 1\nSD\n";
  await paste(page, typed);
  await shows(page, "#error-effect", /only the 1 case before/);
  await cell(page, 1, 2).click();
  await shows(page, "#source", "1 3 2\nSXD\n0 0 0\n");
  await page.selectOption("#examples", { label: "Eight queens" });
  await shows(page, "#source", /^8 8/);
  await page.click("#restore");
  await shows(page, "#source", typed);
  await shows(page, "#error-message", /^Line 6/);
  await shows(page, "#question", /exactly 2 steps/);
  assert(await page.isHidden("#restore"));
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
    .evaluateAll((options) => options.map((option) => option.getAttribute("value") ?? ""));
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
  await page.fill("#speed", "11");
  await page.click("#play");
  await shows(page, "#story", /over/);
  await shows(page, "#solutions", "92");
});
