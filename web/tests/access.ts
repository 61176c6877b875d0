/** The keyboard, a phone, and the dark. */

import assert from "node:assert/strict";
import { cell, pageTest, paste, shows } from "./harness.js";

pageTest("a maze can be drawn, searched and walked by keyboard alone", async (page) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await paste(page, "2 3 1\nS.D\n...");
  await page.focus("#solve-tab");
  await press("Tab", "ArrowDown", "Space", "ArrowRight", "d", "Tab", "ArrowRight");
  await shows(page, "#source", "2 3 2\nS..\nXD.\n0 0 0\n");
  await shows(page, "#answer", /YES/);

  await press("Shift+Tab", "Shift+Tab", "ArrowRight");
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
    for (const label of ["A long way round", "Eight queens", "Twelve pieces"]) {
      const [link] = await page.selectOption("#examples", { label });
      await shows(page, "#link", new RegExp(`${link}$`));
      for (const view of ["search", "hand", "solve"]) {
        await page.tap(`#${view}-tab`);
        await page.locator('#work[aria-busy="false"]').waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      }
    }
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
  { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" },
);
