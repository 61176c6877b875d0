/** The fields that show and change a puzzle's question: T or k, its variant, and its rule. */

import { element, input, menu, notify } from "./dom.js";
import { gestureOf } from "./history.js";
import type { Description, Puzzle } from "./protocol.js";
import type { Tab } from "./state.js";
import type { Bench } from "./view.js";

/** The whole number in a field. Anything else is refused, as the nearest number would be a guess. */
export function numberIn(field: HTMLInputElement, name: string): number | undefined {
  if (field.value !== "" && field.validity.valid) return field.valueAsNumber;
  const most = Number(field.max).toLocaleString("en-US");
  notify(`${name} must be a whole number from ${field.min} to ${most}.`);
  return undefined;
}

/** One past the most that could work, so that the slider can show why it does not. */
function sliderEnd({ kind, rows, columns }: Puzzle): number {
  return kind === "maze" ? rows * columns : Math.min(rows, columns) + 1;
}

export class Settings {
  private readonly slider = input("target");
  private readonly field = input("target-number");
  private shown: Puzzle | undefined;

  constructor(edit: Bench["edit"]) {
    for (const field of [this.slider, this.field]) {
      const gesture = gestureOf(field);
      field.oninput = () => {
        if (field.value === "" && !field.validity.badInput) return;
        const target = numberIn(field, this.shown?.kind === "maze" ? "T" : "k");
        if (target === undefined) return;
        notify("");
        edit((now) => ({ ...now, target, anyLength: false }), gesture());
      };
    }
    this.field.onblur = () => {
      if (!this.field.validity.valid) notify("");
      this.field.value = !this.shown || this.shown.anyLength ? "" : String(this.shown.target);
    };
    input("any-length").onchange = () => {
      const anyLength = input("any-length").checked;
      edit((now) => ({ ...now, anyLength }));
    };
    input("variant").onchange = () => {
      const variant = input("variant").checked;
      edit((now) => ({ ...now, variant, rule: null }));
    };
    menu("rule").onchange = () => {
      const rule = menu("rule").value || null;
      edit((now) => ({ ...now, rule }));
    };
  }

  show(puzzle: Puzzle): void {
    const { kind, target, anyLength, variant, rule, isGiftDraw } = puzzle;
    const before = this.shown;
    if (puzzle === before) return;
    this.shown = puzzle;

    // A field that has the number already is being typed in or dragged, and must be left alone.
    const isSameRange = before !== undefined && sliderEnd(before) === sliderEnd(puzzle);
    if (this.slider.valueAsNumber !== target || !isSameRange) {
      this.slider.max = String(Math.max(sliderEnd(puzzle), target));
      this.slider.valueAsNumber = target;
    }
    if (anyLength) this.field.value = "";
    else if (this.field.valueAsNumber !== target) this.field.valueAsNumber = target;

    element("target-box").hidden = kind === "jigsaw" || isGiftDraw || rule !== null;
    element("target-name").textContent = kind === "maze" ? "Steps T" : "Pieces k";
    input("any-length").checked = anyLength;
    element("any-length-box").hidden = kind !== "maze";
    input("variant").checked = variant;
    element("variant-box").hidden = kind === "maze" || isGiftDraw;
    element("variant-name").textContent =
      kind === "rooks" ? "Queens instead of rooks" : "Pieces may be turned";
    menu("rule").value = rule ?? "";
  }

  /** The rules for gifts are offered for a list of people, and for a draw on any board they suit. */
  offerRules({ rule, isGiftDraw }: Puzzle, description: Description | undefined, tab: Tab): void {
    const isWanted = isGiftDraw || tab === "sample";
    element("rule-box").hidden = rule === null && !(isWanted && description?.takesRules);
  }
}
