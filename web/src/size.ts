/** The size of the puzzle on show, and new puzzles of that size. */

import { button, freshSeed, input, menu } from "./dom.js";
import { isResizable, resized } from "./editing.js";
import type { Engine } from "./engine.js";
import type { Puzzle } from "./protocol.js";
import { numberIn } from "./settings.js";
import { currentCase, type State, withCase, withOnly, withPuzzle } from "./state.js";
import { Task } from "./task.js";
import type { Bench } from "./view.js";

const SIDES = ["rows", "columns"] as const;
type Size = Pick<Puzzle, "rows" | "columns">;

function withSize(state: State, { rows, columns }: Size): State {
  const { puzzle, uncropped } = currentCase(state);
  const lines = uncropped ?? puzzle.lines;
  const fewestColumns = puzzle.kind === "maze" && rows === 1 ? 2 : 1;
  const changed = resized({ ...puzzle, lines }, rows, Math.max(columns, fewestColumns));
  const next = withPuzzle(state, changed);
  return next === state ? state : withCase(next, { uncropped: lines });
}

export class SizeFields {
  private readonly task: Task;
  private shown: Puzzle | undefined;

  constructor(
    private readonly bench: Bench,
    generator: Engine,
  ) {
    this.task = new Task("generating", generator);
    for (const side of SIDES) input(side).onchange = () => this.resize();
    button("generate").onclick = () => this.generate(menu("property").value, withOnly);
  }

  show(puzzle: Puzzle): void {
    const before = this.shown;
    if (puzzle === before) return;
    this.shown = puzzle;
    this.task.stop();
    for (const side of SIDES) {
      // A side that has not changed may be half typed.
      const isTyped = input(side) === document.activeElement && puzzle[side] === before?.[side];
      if (!isTyped) input(side).valueAsNumber = puzzle[side];
      input(side).disabled = !isResizable(puzzle);
    }
  }

  private reset(): void {
    for (const side of SIDES) input(side).valueAsNumber = this.shown?.[side] ?? 1;
  }

  /** A side that is beyond the fields' limits may stay as it is. */
  private chosen(now: Puzzle): Size | undefined {
    const [rows, columns] = SIDES.map((side) =>
      input(side).valueAsNumber === now[side] ? now[side] : numberIn(input(side), `The ${side}`),
    );
    if (rows !== undefined && columns !== undefined) return { rows, columns };
    this.reset();
    return undefined;
  }

  private resize(): void {
    if (this.shown?.kind === "jigsaw") {
      // Pieces cannot be cropped, so a jigsaw of another size is cut afresh.
      this.generate("yes", (now, cut) =>
        withPuzzle(now, { ...cut, variant: currentCase(now).puzzle.variant }),
      );
      return;
    }
    const size = this.shown && this.chosen(this.shown);
    if (size) this.bench.change((now) => withSize(now, size));
  }

  private generate(property: string, take: (now: State, made: Puzzle) => State): void {
    const size = this.shown && this.chosen(this.shown);
    if (this.shown === undefined || size === undefined) return;
    const order = { kind: this.shown.kind, property, ...size };
    this.task.run(
      async (ask) => {
        const made = await ask("Generating", "generate", { ...order, seed: freshSeed() });
        this.bench.change((now) => take(now, made));
      },
      () => this.reset(),
    );
  }
}
