/** One solution at random. The state holds its seed, so Undo and Reload give the same one. */

import { AnswerPanel } from "./answer.js";
import { button, element, freshSeed, make, offerFile } from "./dom.js";
import type { Description, Puzzle } from "./protocol.js";
import { type Case, withCase } from "./state.js";
import type { Bench, View } from "./view.js";

/** The pieces as a table, where rows or columns have names. */
function showPairs(puzzle: Puzzle, pieces: [number, number][]): void {
  const { rowNames, columnNames, isGiftDraw, rule } = puzzle;
  const line = (tag: "th" | "td", cells: string[]) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const named = (names: string[] | null, index: number) => names?.[index] ?? String(index + 1);
  const lines = pieces.map(([row, column]) =>
    line("td", [named(rowNames, row), named(columnNames, column)]),
  );
  const headings = isGiftDraw || rule ? ["Who", "Gives to"] : ["Row", "Column"];
  element("pairs").replaceChildren(line("th", headings), ...lines);
  element("pairs").hidden = lines.length === 0 || !(rowNames || columnNames || rule);
}

export class SampleView implements View {
  private readonly panel: AnswerPanel;

  constructor(bench: Bench) {
    // A stray tap on the board would change the puzzle, and so end the draw.
    this.panel = new AnswerPanel("sample", bench, false);
    button("draw").onclick = () => bench.change((now) => withCase(now, { seed: freshSeed() }));
  }

  leave(): void {
    this.panel.task.stop();
  }

  show({ puzzle, seed }: Case, description: Description): void {
    this.panel.clear(puzzle, description, seed === null ? "" : "…");
    element("fairness").textContent = puzzle.weights
      ? "Each solution is drawn in proportion to its weight."
      : "Every solution is equally likely.";
    element("seed").textContent = "";
    showPairs(puzzle, []);
    offerFile("sample-csv", "csv");
    if (seed === null) return;
    this.panel.task.run(
      async (ask) => {
        const sample = await ask("Drawing", "sample", { puzzle, seed });
        this.panel.show(sample, "✓ Drawn");
        element("seed").textContent = sample.reason ? "" : `The seed of this draw is ${seed}.`;
        showPairs(puzzle, sample.pieces ?? []);
        offerFile("sample-csv", "csv", sample.csv);
      },
      () => this.panel.showStop(),
    );
  }
}
