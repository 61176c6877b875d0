/** Editing a puzzle, while its answer, its count and its chart follow. */

import { AnswerPanel } from "./answer.js";
import { drawChart } from "./chart.js";
import { button, counted, element, freshSeed, grouped, make } from "./dom.js";
import type { Counts, Description, Puzzle } from "./protocol.js";
import { type Case, same, withCase } from "./state.js";
import type { Bench, View } from "./view.js";

function hasChart({ kind, weights, rule, isGiftDraw }: Puzzle): boolean {
  return kind !== "jigsaw" && weights === null && rule === null && !isGiftDraw;
}

/** A line may break after a group of digits, and nowhere within one. */
function showCount(count: string, { weights }: Puzzle): void {
  const total = /^-?\d+$/.test(count) ? grouped(count) : count;
  const words = weights ? `Total weight ${total}` : counted(count, "solution");
  const parts = words.split(/(?<=,)/).flatMap((group) => [group, make("wbr", "")]);
  element("count").replaceChildren(...parts);
}

export class SolveView implements View {
  private readonly panel: AnswerPanel;
  /** The chart does not depend on T or k, so it is kept while the slider moves. */
  private chart: { board: Puzzle; counts: Counts } | undefined;

  constructor(private readonly bench: Bench) {
    this.panel = new AnswerPanel("solve", bench);
    button("go-to-draw").onclick = () =>
      bench.change((now) => ({ ...withCase(now, { seed: freshSeed() }), tab: "sample" }));
  }

  leave(): void {
    this.panel.task.stop();
  }

  show({ puzzle }: Case, description: Description): void {
    const board = { ...puzzle, target: 0, anyLength: false };
    if (!same(board, this.chart?.board)) this.chart = undefined;
    this.panel.clear(puzzle, description);
    element("count").textContent = "";
    element("not-random").hidden = true;
    this.showChart(puzzle);
    this.panel.task.run(
      async (ask) => {
        const answer = await ask("Solving", "solve", { puzzle });
        this.panel.show(answer, "✓ YES");
        element("not-random").hidden = answer.reason !== null || puzzle.rowNames === null;
        showCount(answer.reason ? "0" : await ask("Counting", "count", { puzzle }), puzzle);
        if (hasChart(puzzle) && this.chart === undefined) {
          this.chart = { board, counts: await ask("Counting for the chart", "chart", { puzzle }) };
          this.showChart(puzzle);
        }
      },
      () => this.panel.showStop(),
    );
  }

  private showChart({ kind, target, anyLength }: Puzzle): void {
    element("chart-box").hidden = this.chart === undefined;
    if (this.chart === undefined) return;
    const choose = (target: number) =>
      this.bench.edit((now) => ({ ...now, target, anyLength: false }));
    drawChart(this.chart.counts, kind === "maze" ? "T" : "k", anyLength ? null : target, choose);
  }
}
