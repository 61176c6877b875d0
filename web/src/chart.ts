/** The bar chart of the counts for every T or k. */

import { element, grouped, make } from "./dom.js";
import type { Counts } from "./protocol.js";

/** A longer count is rounded to three digits and a power of ten. */
const MOST_DIGITS = 12;
const PRECISION = 10_000n;

function shortened(count: string): string {
  if (count.length <= MOST_DIGITS) return grouped(count);
  const rounded = String(Math.round(Number(count.slice(0, 4)) / 10));
  return `≈ ${rounded[0]}.${rounded.slice(1, 3)}e${count.length + rounded.length - 4}`;
}

export function drawChart(
  counts: Counts,
  letter: string,
  current: number | null,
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
  const chart = element("chart");
  chart.replaceChildren(...rows);
  element("chart-title").textContent =
    counts.length > 0 ? `Solutions for every ${letter}` : `No ${letter} has a solution`;
  const chosen = rows[counts.findIndex(([size]) => size === current)];
  if (chosen) {
    const lowest = chosen.offsetTop + chosen.offsetHeight - chart.clientHeight;
    chart.scrollTop = Math.min(Math.max(chart.scrollTop, lowest), chosen.offsetTop);
  }
  const range = `${letter} = ${counts[0]?.[0]} to ${counts.at(-1)?.[0]}`;
  element("chart-more").textContent =
    chart.scrollHeight > chart.clientHeight ? `Scroll for all ${counts.length}, ${range}.` : "";
}
