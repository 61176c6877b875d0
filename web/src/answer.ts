/** What the tabs that ask the solver have in common: a verdict, its reason and its picture. */

import { element, make, offerFile, showBadge } from "./dom.js";
import { editingHint, editor } from "./editing.js";
import type { Answer, Description, Puzzle } from "./protocol.js";
import type { Controls } from "./stage.js";
import { Task } from "./task.js";
import type { Bench } from "./view.js";
import { sentence } from "./words.js";

/** Such as "(2, 5)", within which no line should break. */
const CELL = /\((\d+), (\d+)\)/g;

/** The elements of a tab have ids that start with its name. */
export class AnswerPanel {
  readonly task: Task;
  private controls: Controls | undefined;
  private isAnswered = false;

  constructor(
    private readonly tab: string,
    private readonly bench: Bench,
    private readonly isEditable = true,
  ) {
    this.task = new Task(`${tab}-task`, bench.slow);
  }

  /** Shows the puzzle alone, ready to be edited. */
  clear(puzzle: Puzzle, { figures }: Description, badge = "…"): void {
    this.controls = this.isEditable ? editor(puzzle, this.bench.edit) : undefined;
    element("hint").textContent = this.isEditable ? editingHint(puzzle, figures) : "";
    this.show({ reason: null, drawing: { figures, notes: [], svg: null } }, badge);
    element(`${this.tab}-answer`).dataset.tone = "plain";
    this.isAnswered = false;
  }

  /** `yes` is the badge for a puzzle that has a solution. */
  show({ reason, drawing }: Answer, yes: string): void {
    this.isAnswered = true;
    this.bench.stage.show(drawing.figures, this.controls);
    showBadge(`${this.tab}-answer`, reason ? "✕ NO" : yes, reason ? "no" : "yes");
    element(`${this.tab}-reason`).textContent = reason && sentence(reason);
    element(`${this.tab}-notes`).replaceChildren(
      ...drawing.notes.map((note) => make("p", "", note.replace(CELL, "($1,\u00a0$2)"))),
    );
    offerFile(`${this.tab}-svg`, "svg", drawing.svg);
  }

  showStop(): void {
    if (!this.isAnswered) showBadge(`${this.tab}-answer`, "? UNKNOWN", "plain");
  }
}
