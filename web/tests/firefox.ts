/** The main jobs once more, in Firefox. */

import { test } from "node:test";
import { firefox } from "playwright-core";
import { drawFromNames } from "./files.js";
import { click, clickCells, DESKTOP, findBrowser, paste, shows, withPage } from "./harness.js";

test("Firefox solves, edits, undoes, steps, draws and reloads", async () => {
  const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
  // This channel drives an ordinary Firefox, and not Playwright's own build. The version of
  // Playwright is pinned, as later ones send a command that Firefox ESR does not know.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  await withPage(browser, DESKTOP, async (page) => {
    await paste(page, "2 4 5\nS..D\n....\n1 2 1\nSD\n");
    await shows(page, "#count", "6 solutions");
    await clickCells(page, [1, 2]);
    await shows(page, "#count", "2 solutions");
    await page.keyboard.press("Control+z");
    await shows(page, "#count", "6 solutions");
    await click(page, "odds-tab");
    await shows(page, "#odds-heading", /over all 6 paths/);
    await click(page, "search-tab", "to-end");
    await shows(page, "#event", /Solution/);
    await click(page, "hand-tab", "next-case");
    await clickCells(page, [1, 2]);
    await page.reload();
    await shows(page, "#case-number", "Case 2 of 2");
    await shows(page, "#standing", /Solved/);
    await click(page, "solve-tab");
    await drawFromNames(page);
  }).finally(() => browser.close());
});
