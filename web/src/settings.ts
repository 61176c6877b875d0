/** The fields that show and change a puzzle's numbers: its size, T or k, and its variant. */

import { element, input, numberIn } from "./dom.js";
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
