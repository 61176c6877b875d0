/** A server, headless browsers, and pages that fail their test on an error or outside request. */

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "../tools/serve.js";

/** The path in the environment's `variable`, or else the first of `names` on the path. */
export function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  assert(found, `install ${names[0]}, or give its path in ${variable}`);
  return found;
}

const PATIENCE = 20_000;
const { server, address } = await serve(0);
const browser = await chromium.launch({
  executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(async () => {
  await browser.close();
  server.close();
});

export const HOME = address;
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

type Body = (page: Page) => Promise<void>;

export async function withPage(host: Browser, options: BrowserContextOptions, body: Body) {
  const context = await host.newContext(options);
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => {
    // The browser asks for the icon again when the address changes, even while offline.
    const isIcon = line.location().url.endsWith("icon.svg");
    if (line.type() === "error" && !isIcon) faults.push(line.text());
  });
  context.on("request", (request) => {
    if (!request.url().includes(HOME)) faults.push(`a request for ${request.url()}`);
  });
  try {
    const page = await context.newPage();
    await page.goto(HOME);
    await settled(page);
    await body(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Runs in Chromium on each of `screens`. */
export function pageTest(
  name: string,
  body: Body,
  screens: BrowserContextOptions[] = [DESKTOP, PHONE],
): void {
  for (const screen of screens) {
    test(`${name} (${screen.viewport?.width} wide)`, () => withPage(browser, screen, body));
  }
}

/** Waits for the page to take in the last change. */
export async function settled(page: Page): Promise<void> {
  await page.locator('#work[aria-busy="false"]').waitFor();
}

export async function open(page: Page, url: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(url);
  await settled(page);
}

/** Puts a new file in the box. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.fill("#source", text);
  await settled(page);
}

export async function pick(page: Page, example: string): Promise<void> {
  await page.selectOption("#examples", { label: example });
  await settled(page);
}

/** Clicks the elements with these ids in turn. */
export async function click(page: Page, ...ids: string[]): Promise<void> {
  for (const id of ids) {
    await page.click(`#${id}`);
    await settled(page);
  }
}

/** The file that a link saves. */
export async function saved(page: Page, id: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return readFileSync(await download.path(), "utf8");
}

/** Waits until an element, or the value of a field, has exactly this text or matches. */
export async function shows(page: Page, selector: string, expected: string | RegExp) {
  const deadline = Date.now() + PATIENCE;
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
export function cell(page: Page, row: number | string, column: number | string) {
  return page.getByLabel(new RegExp(`^Row ${row}, column ${column}([:,]|$)`));
}

export function piece(page: Page, number: number) {
  return page.getByLabel(`Piece ${number}:`);
}

export async function clickCells(page: Page, ...cells: [number, number][]): Promise<void> {
  for (const [row, column] of cells) await cell(page, row, column).click();
  await settled(page);
}

/** An open maze with its ends in opposite corners. */
export function openMaze(size: number, steps: number): string {
  const rows = `${".".repeat(size)}\n`.repeat(size);
  return `${size} ${size} ${steps}\nS${rows.slice(1, -2)}D`;
}
