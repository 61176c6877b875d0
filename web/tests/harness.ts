/** A server, a headless Chromium, and pages that fail their test on an error or outside request. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "../tools/serve.js";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(found, "install Chromium, or give its path in CHROMIUM");
  return found;
}

const { server, address } = await serve(0);
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(async () => {
  await browser.close();
  server.close();
});

export const HOME = address;

export function pageTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const context = await browser.newContext(options);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      if (!request.url().includes(HOME)) faults.push(`a request for ${request.url()}`);
    });
    try {
      const page = await context.newPage();
      await open(page, HOME);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits for the page to take in the last change. */
async function settled(page: Page): Promise<void> {
  await page.locator('#work[aria-busy="false"]').waitFor();
}

export async function open(page: Page, url: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(url);
  await settled(page);
}

/** Replaces the judge file with one that holds another puzzle than that on show. */
export async function paste(page: Page, text: string): Promise<void> {
  const before = page.url();
  await page.fill("#source", text);
  await page.waitForFunction((before) => location.href !== before, before);
}

/** Waits until an element, or the value of a field, has exactly this text or matches. */
export async function shows(page: Page, selector: string, expected: string | RegExp) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const text = await page
      .locator(selector)
      .evaluate((found) =>
        "value" in found && found.value ? String(found.value) : found.textContent,
      );
    if (typeof expected === "string" ? text === expected : expected.test(text)) return;
    assert(Date.now() < deadline, `${selector} shows ${JSON.stringify(text)}, not ${expected}`);
    await page.waitForTimeout(20);
  }
}

/** A button on the board, counted from 1. */
export function cell(page: Page, row: number, column: number) {
  return page.getByLabel(new RegExp(`^Row ${row}, column ${column}\\b`));
}

export function piece(page: Page, number: number) {
  return page.getByLabel(`Piece ${number}:`);
}
