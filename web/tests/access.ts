/** The keyboard, a small screen, the dark, and words that people can read. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  cell,
  click,
  clickCells,
  openMaze,
  pageTest,
  paste,
  pick,
  settled,
  shows,
} from "./harness.js";

pageTest("a maze can be drawn, searched and walked by keyboard alone", async (page) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await paste(page, "2 3 1\nS.D\n...");
  await page.focus("#solve-tab");
  await press("Tab", "ArrowDown", "Space", "ArrowRight", "d", "Tab", "ArrowRight");
  await shows(page, "#source", "2 3 2\nS..\nXD.\n0 0 0\n");
  await shows(page, "#solve-answer", /YES/);

  await press("Shift+Tab", "Shift+Tab", "ArrowRight", "ArrowRight", "ArrowRight");
  await shows(page, "#steps", "0");
  await press("Tab", "Tab", "Tab", "Tab", "Enter");
  await shows(page, "#steps", "1");

  await page.focus("#search-tab");
  await press("ArrowRight");
  await shows(page, "#standing", "Your move");
  await press("Tab", "ArrowUp", "Enter", "ArrowDown", "Enter");
  await shows(page, "#standing", /Solved/);
});

pageTest(
  "every view fits a phone, in the dark",
  async (page) => {
    await cell(page, 1, 2).tap();
    await shows(page, "#source", /\nSX/);
    for (const label of ["A long way round", "Eight queens", "A gift draw", "Twelve pieces"]) {
      await pick(page, label);
      for (const view of ["search", "hand", "sample", "odds", "solve"]) {
        await page.tap(`#${view}-tab`);
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      }
    }
    await pick(page, "A gift draw");
    await page.tap("#odds-tab");
    await shows(page, "#odds-answer", /Exact/);
    const shapes = page.locator("#stage svg [fill]:not([fill=none])");
    const fills = await shapes.evaluateAll((all) =>
      all.map((shape) => getComputedStyle(shape).fill),
    );
    // A colour that the theme lacks would fall back to black.
    assert(fills.length > 0 && !fills.includes("rgb(0, 0, 0)"));
    const paper = await page
      .locator("#work")
      .evaluate((card) => getComputedStyle(card).backgroundColor);
    assert(
      paper.match(/\d+/g)?.every((channel) => Number(channel) < 64),
      paper,
    );
  },
  [{ viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" }],
);

async function assertOnFirstScreen(page: Page, ...ids: string[]): Promise<void> {
  for (const id of ["undo", "question", "stage", ...ids]) {
    const bottom = await page
      .locator(`#${id}`)
      .evaluate((part) => part.getBoundingClientRect().bottom + scrollY);
    assert(bottom > 0 && bottom <= 720, `#${id} ends at ${bottom}`);
  }
}

pageTest("the board, its verdict and its controls share a screen", async (page) => {
  for (const example of [
    "Too few cells of one colour",
    "Three lines cover it",
    "One jut too many",
  ]) {
    await pick(page, example);
    await click(page, "solve-tab");
    await shows(page, "#solve-answer", /NO/);
    await assertOnFirstScreen(page, "solve-reason", "solve-notes");
    await click(page, "search-tab");
    await page.press("#to-end", "Enter");
    await shows(page, "#story", /over/);
    await assertOnFirstScreen(page, "to-end", "story");
  }
  await pick(page, "Eight queens");
  await click(page, "hand-tab");
  await clickCells(page, [1, 1], [2, 2]);
  await shows(page, "#broken-rule", /share a diagonal/);
  await assertOnFirstScreen(page, "target", "broken-rule", "clear");
  await pick(page, "A gift draw");
  await click(page, "sample-tab", "draw");
  await shows(page, "#sample-answer", /Drawn/);
  await assertOnFirstScreen(page, "rule", "draw", "sample-csv");
});

pageTest("long counts are rounded in the chart, and break between groups", async (page) => {
  await paste(page, `30 30${`\n${"#".repeat(30)}`.repeat(30)}`);
  await shows(page, "#chart-more", "Scroll for all 31, k = 0 to 30.");
  const bars = await page
    .locator(".chart-row")
    .evaluateAll((rows: HTMLElement[]) =>
      rows.map((row) => [row.title, row.lastChild?.textContent]),
    );
  for (const [exact, shown] of bars.slice(5)) {
    const rounded = Number(exact?.replaceAll(",", "")).toExponential(2).replace("+", "");
    assert.equal(shown, `≈ ${rounded}`);
  }
  const linesOfGroups = await page.locator("#count").evaluate((count) =>
    [...count.childNodes]
      .filter((node) => node.textContent?.endsWith(","))
      .map((group) => {
        const range = document.createRange();
        range.selectNode(group);
        return [...range.getClientRects()].map((line) => line.top);
      }),
  );
  assert(linesOfGroups.every((lines) => lines.length === 1));
  assert(new Set(linesOfGroups.flat()).size > 1);
});

pageTest("messages use the page's words", async (page) => {
  await paste(page, openMaze(2, 2));
  await page.selectOption("#property", "no");
  await page.click("#generate");
  await shows(page, "#generating .progress", /that is unsolvable, but not obviously so/);
  await paste(page, "#..\n.#.");
  await shows(page, "#error-message", /say which with “Open cells: #” or “Blocked cells: #”/);
  await paste(page, "2,-1\n1,1");
  await click(page, "odds-tab");
  await shows(page, "#odds-task .progress", /; “Ignore weights” makes/);
});
