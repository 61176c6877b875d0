/** The fields that show and change a puzzle's numbers: its size, T or k, and its variant. */

import { element, input, notify, numberIn } from "./dom.js";
import type { Puzzle } from "./protocol.js";
import type { Bench } from "./view.js";

export function wireSettings(edit: Bench["edit"]): void {
  for (const id of ["target", "target-number"]) {
    input(id).oninput = () => {
      if (input(id).value !== "") edit((now) => ({ ...now, target: numberIn(input(id)) }));
    };
  }
  input("variant").onchange = () => edit((now) => ({ ...now, variant: input("variant").checked }));
}

/** The size in the fields. A bad one is refused, as the nearest good one would crop the board. */
export function chosenSize(now: Puzzle): { rows: number; columns: number } | undefined {
  for (const side of ["rows", "columns"] as const) {
    const field = input(side);
    if (field.valueAsNumber !== now[side] && (field.value === "" || !field.validity.valid)) {
      notify(`The ${side} can be set to a whole number from ${field.min} to ${field.max}.`);
      showSettings(now);
      return undefined;
    }
  }
  return { rows: input("rows").valueAsNumber, columns: input("columns").valueAsNumber };
}

export function showSettings({ kind, rows, columns, target, variant }: Puzzle): void {
  // One past the most that could work, so that the slider can show why it does not.
  const most = kind === "maze" ? rows * columns : Math.min(rows, columns) + 1;
  input("target").max = String(Math.max(most, target));
  input("target").valueAsNumber = target;
  input("target-number").valueAsNumber = target;
  element("target-box").hidden = kind === "jigsaw";
  element("target-name").textContent = kind === "maze" ? "Steps T" : "Pieces k";
  input("rows").valueAsNumber = rows;
  input("columns").valueAsNumber = columns;
  input("variant").checked = variant;
  element("variant-box").hidden = kind === "maze";
  element("variant-name").textContent =
    kind === "rooks" ? "Queens instead of rooks" : "Pieces may be turned";
}
