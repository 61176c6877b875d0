/** The whole round for each puzzle. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { Page } from "playwright-core";
import {
  cell,
  clickCells,
  open,
  openMaze,
  pageTest,
  paste,
  piece,
  settled,
  shows,
} from "./harness.js";

interface Round {
  file: string;
  count: string;
  /** Makes the answer NO. */
  edit(page: Page): Promise<void>;
  edited: string;
  reason: RegExp;
  /** A pruning, and what it saves on the edited puzzle. */
  pruning: [name: string, saving: RegExp];
  breakRule(page: Page): Promise<void>;
  rule: RegExp;
  solve(page: Page): Promise<void>;
  /** A click that is no move on the solved puzzle. */
  stray(page: Page): Promise<void>;
  /** Too hard to count. */
  endless: string;
  bad: [file: string, line: number];
}

function table<T>(size: number, entry: (row: number, column: number) => T): T[][] {
  const indices = [...Array(size).keys()];
  return indices.map((row) => indices.map((column) => entry(row, column)));
}

/** A fixed, patternless coin. */
const coin = (...numbers: number[]) =>
  (createHash("sha1").update(String(numbers)).digest()[0] ?? 0) < 128;

function cutJigsaw(size: number): string {
  const side = (axis: number, line: number, along: number, letters: string) =>
    line === 0 || line === size ? "F" : letters[Number(coin(axis, line, along))];
  const pieces = table(size, (row, column) =>
    [
      side(0, row, column, "IO"),
      side(1, column + 1, row, "OI"),
      side(0, row + 1, column, "OI"),
      side(1, column, row, "IO"),
    ].join(""),
  );
  return `${size} ${size}\n${pieces.flat().join("\n")}`;
}

const board = (marks: string[][]) => marks.map((row) => row.join("")).join("\n");

const ROUNDS: Record<string, Round> = {
  maze: {
    file: "2 4 5\nS..D\n....\n0 0 0\n",
    count: "6 solutions",
    edit: (page) => page.fill("#target", "6"),
    edited: "2 4 6\nS..D\n....\n0 0 0\n",
    reason: /chessboard/,
    pruning: ["Parity", /^Saves \d+ nodes: 1 with it/],
    breakRule: (page) => clickCells(page, [2, 2]),
    rule: /not one cell up, down, left or right/,
    solve: (page) => clickCells(page, [2, 1], [2, 2], [2, 3], [2, 4], [1, 4]),
    stray: (page) => clickCells(page, [1, 2]),
    endless: openMaze(17, 160),
    bad: ["2 4 7\nS..D\n...\n0 0 0", 3],
  },
  rooks: {
    file: "3 3\n#..\n.##\n.#.\n-1 -1\n",
    count: "1 solution",
    edit: (page) => clickCells(page, [1, 1]),
    edited: "3 3\n...\n.##\n.#.\n-1 -1\n",
    reason: /no room for more than 2/,
    pruning: ["Rows left", /^Saves 8 nodes: 2 with it, 10 without/],
    breakRule: (page) => clickCells(page, [1, 2]),
    rule: /not a usable cell/,
    solve: (page) => clickCells(page, [1, 1], [2, 3], [3, 2]),
    stray: (page) => clickCells(page, [2, 2]),
    endless: `48 48\n${board(table(48, (row, column) => (coin(row, column) ? "#" : ".")))}`,
    bad: ["2 1\n#?\n##\n-1 -1", 2],
  },
  jigsaw: {
    file: "2 2\nFOOF\nOFFI\nFFII\nIOFF\n\n0 0\n",
    count: "1 solution",
    edit: (page) => piece(page, 1).press("r"),
    edited: "2 2\nFIOF\nOFFI\nFFII\nIOFF\n\n0 0\n",
    reason: /juts and cavities must pair up/,
    pruning: ["Side counts", /^Saves 1 node: 1 with it, 2 without/],
    async breakRule(page) {
      await piece(page, 4).click();
      await cell(page, 1, 1).click();
    },
    rule: /top side is on the border, so it must be flat/,
    async solve(page) {
      for (const [number, row, column] of [
        [2, 2, 2],
        [1, 1, 1],
        [3, 1, 2],
        [4, 2, 1],
      ] as const) {
        await piece(page, number).click();
        await cell(page, row, column).click();
      }
    },
    stray: (page) => piece(page, 1).click(),
    endless: cutJigsaw(20),
    bad: ["1 2\nFOFF\nFFXI\n0 0", 3],
  },
};

async function moment(page: Page, steps: number): Promise<string[]> {
  await shows(page, "#steps", String(steps));
  return Promise.all(["#stage", "#narration", "#nodes"].map((part) => page.innerHTML(part)));
}

for (const [name, round] of Object.entries(ROUNDS)) {
  pageTest(`${name}: paste, solve, edit, share and reopen`, async (page) => {
    await paste(page, round.file);
    await shows(page, "#solve-answer", /YES/);
    await shows(page, "#count", round.count);
    await round.edit(page);
    await shows(page, "#source", round.edited);
    await shows(page, "#solve-reason", round.reason);

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.click("#share");
    await shows(page, "#share", /Copied/);
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, new RegExp(`#v1-${name}-`));
    await open(page, link);
    await shows(page, "#source", round.edited);
    await shows(page, "#solve-answer", /NO/);

    await page.click("#search-tab");
    const [pruning, saving] = round.pruning;
    await shows(page, `.pruning:has-text("${pruning}") .saving`, saving);
    await page.fill("#speed", "11");
    await page.getByRole("switch", { name: pruning }).uncheck();
    await shows(page, `.pruning:has-text("${pruning}") .saving`, saving);
    const without = /(\d+) without/.exec(await page.innerText(`.pruning:has-text("${pruning}")`));
    await page.click("#play");
    await shows(page, "#story", /over: no solution/);
    await shows(page, "#nodes", without?.[1] ?? "");
  });

  pageTest(`${name}: step forward and back, then solve by hand`, async (page) => {
    await paste(page, round.file);
    await page.click("#search-tab");
    const moments = [await moment(page, 0)];
    for (const steps of [1, 2, 3]) {
      await page.click("#forward");
      moments.push(await moment(page, steps));
    }
    assert.equal(new Set(moments.map(([, story]) => story)).size, 4);
    assert.notEqual(moments[1]?.[0], moments[2]?.[0]);
    for (const steps of [2, 1, 0]) {
      await page.click("#back");
      assert.deepEqual(await moment(page, steps), moments[steps]);
    }
    await page.fill("#speed", "11");
    await page.click("#play");
    await shows(page, "#story", /The search is over\./);
    await shows(page, "#solutions", "1");
    await page.click("#rewind");
    assert.deepEqual(await moment(page, 0), moments[0]);

    await page.click("#hand-tab");
    await shows(page, "#standing", "Your move");
    await round.breakRule(page);
    await shows(page, "#broken-rule", round.rule);
    await round.solve(page);
    await shows(page, "#standing", /Solved/);
    await round.stray(page);
    await settled(page);
    await shows(page, "#standing", /Solved/);
    await page.click("#undo");
    await shows(page, "#standing", "Your move");
  });

  pageTest(`${name}: cancel a long run, go on offline, and point at bad input`, async (page) => {
    await paste(page, round.endless);
    await shows(page, "#solve-task .progress", "Counting…");
    await page.click("#solve-task button");
    await shows(page, "#solve-task .progress", "Counting was cancelled.");
    await page.context().setOffline(true);
    await page.getByRole("button", { name: "Try again" }).click();
    await shows(page, "#solve-task .progress", "Counting…");
    await paste(page, round.file);
    await shows(page, "#count", round.count);

    const [file, line] = round.bad;
    await page.fill("#source", file);
    await shows(page, "#error-message", new RegExp(`^Line ${line}, column \\d`));
    await page.click("#error-jump");
    const selected = await page
      .locator("#source")
      .evaluate((box: HTMLTextAreaElement) =>
        box.value.slice(box.selectionStart, box.selectionEnd),
      );
    assert.equal(selected, file.split("\n")[line - 1]);
  });
}
