/** What comes from outside stays text. */

import assert from "node:assert/strict";
import { click, HOME, open, pageTest, paste, saved, shows } from "./harness.js";

const MARKUP = "<b/id=planted>x</b>";

pageTest("markup in pasted text stays text", async (page) => {
  await page.fill("#source", `2 2 1\nSD\n${MARKUP}\n`);
  await shows(page, "#error-excerpt", new RegExp(MARKUP));
  assert.equal(await page.locator("#planted").count(), 0);
});

pageTest("markup and formulas in names stay text", async (page) => {
  await paste(page, `name\n${MARKUP}\n=1+1\n--open`);
  await click(page, "sample-tab", "draw");
  await shows(page, "#pairs", new RegExp(MARKUP));
  assert.equal(await page.locator("#planted").count(), 0);
  assert.doesNotMatch(await saved(page, "sample-csv"), /(^|,)[=-]/m);
});

pageTest("markup in a link stays text, and a bad link says why", async (page) => {
  const links: [string, RegExp][] = [
    [`v1-jigsaw-1x1-${MARKUP}`, /piece 1 is .*planted/],
    [MARKUP, /holds no puzzle/],
    ["v2-maze-1x2-1-SD", /another version/],
    ["v1-maze-2x4-7-SooD-oo", /cut short/],
    ["v1-rooks-99999999x99999999-1", /too large/],
  ];
  for (const [link, complaint] of links) {
    await open(page, `${HOME}#${link}`);
    await shows(page, "#notice", complaint);
    assert.equal(await page.locator("#planted").count(), 0);
  }
});
