/** The bar chart of the counts for every T or k. */

import { element, grouped, make } from "./dom.js";
import type { Counts } from "./protocol.js";

/** A longer count is shown by its first digits and its power of ten. */
const MOST_DIGITS = 12;
const PRECISION = 10_000n;

function shortened(count: string): string {
  if (count.length <= MOST_DIGITS) return grouped(count);
  return `≈ ${count[0]}.${count.slice(1, 3)}e${count.length - 1}`;
}

export function drawChart(
  counts: Counts,
  letter: string,
  current: number,
  choose: (size: number) => void,
): void {
  const most = counts.reduce(
    (most, [, count]) => (BigInt(count) > most ? BigInt(count) : most),
    1n,
  );
  const rows = counts.map(([size, count]) => {
    const bar = make("span", "bar");
    bar.style.width = `${(100 * Number((BigInt(count) * PRECISION) / most)) / Number(PRECISION)}%`;
    const row = make(
      "button",
      "chart-row",
      make("span", "size", `${letter} = ${size}`),
      make("span", "track", bar),
      make("span", "amount", shortened(count)),
    );
    row.title = grouped(count);
    // The slider does the same for the keyboard, without a stop at every bar.
    row.tabIndex = -1;
    row.ariaCurrent = String(size === current);
    row.onclick = () => choose(size);
    return row;
  });
  element("chart").replaceChildren(...rows);
  element("chart-title").textContent =
    counts.length > 0 ? `Solutions for every ${letter}` : `No ${letter} has a solution`;
  element("chart-box").hidden = false;
}
