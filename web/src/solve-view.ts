/** Drawing a puzzle, while its answer, its count and its chart follow. */

import { drawChart } from "./chart.js";
import { button, byId, counted, element, sentence } from "./dom.js";
import { EDITING_HINTS, editor } from "./editing.js";
import { Cancelled, Latest } from "./engine.js";
import type { Counts, Description, Puzzle } from "./protocol.js";
import type { Bench, View } from "./view.js";

const BADGES = { yes: "✓ YES", no: "✕ NO", unknown: "? UNKNOWN", working: "…" };

export class SolveView implements View {
  private readonly latest = new Latest();
  private readonly download = byId("download", HTMLAnchorElement);
  /** The chart does not depend on T or k, so it is kept while the slider moves. */
  private chart: { board: string; counts: Counts } | undefined;

  constructor(private readonly bench: Bench) {
    button("cancel").onclick = () => bench.slow.cancel();
  }

  leave(): void {
    this.latest.begin();
    this.bench.slow.cancel();
  }

  async show(puzzle: Puzzle, description: Description): Promise<void> {
    const { slow, stage, edit } = this.bench;
    const isLatest = this.latest.begin();
    const controls = editor(puzzle, edit);
    const board = JSON.stringify({ ...puzzle, target: 0 });
    stage.show(description.figures, controls);
    element("hint").textContent = EDITING_HINTS[puzzle.kind];
    this.showAnswer("working", "", null, null);
    element("count").textContent = "";
    this.showChart(puzzle, board);

    let task = "Solving";
    const begin = (next: string) => {
      task = next;
      this.showProgress(`${task}…`, true);
    };
    try {
      begin("Solving");
      const { reason, legend, figures, file } = await slow.call("solve", { puzzle });
      if (!isLatest()) return;
      stage.show(figures, controls);
      this.showAnswer(reason ? "no" : "yes", reason ? sentence(reason) : "", legend, file);

      begin("Counting");
      const count = reason ? "0" : await slow.call("count", { puzzle });
      if (!isLatest()) return;
      element("count").textContent = counted(count, "solution");

      if (puzzle.kind !== "jigsaw" && this.chart?.board !== board) {
        begin("Counting for the chart");
        this.chart = { board, counts: await slow.call("chart", { puzzle }) };
        if (!isLatest()) return;
        this.showChart(puzzle, board);
      }
      this.showProgress("", false);
    } catch (error) {
      if (!isLatest()) return;
      if (task === "Solving") this.showAnswer("unknown", "", null, null);
      const why = error instanceof Error ? error.message : String(error);
      this.showProgress(
        `${task} ${error instanceof Cancelled ? "was cancelled" : `stopped: ${why}`}.`,
        false,
      );
    }
  }

  private showAnswer(
    answer: keyof typeof BADGES,
    reason: string,
    legend: string | null,
    file: string | null,
  ): void {
    element("answer").textContent = BADGES[answer];
    element("answer").dataset.tone = answer;
    element("reason").textContent = reason;
    element("legend").textContent = legend;
    URL.revokeObjectURL(this.download.href);
    this.download.hidden = file === null;
    if (file) this.download.href = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  }

  private showProgress(message: string, isWorking: boolean): void {
    element("progress").textContent = message;
    element("working").dataset.busy = String(isWorking);
    button("cancel").hidden = !isWorking;
  }

  private showChart(puzzle: Puzzle, board: string): void {
    if (this.chart?.board !== board) {
      element("chart-box").hidden = true;
      return;
    }
    const choose = (target: number) => this.bench.edit((now) => ({ ...now, target }));
    drawChart(this.chart.counts, puzzle.kind === "maze" ? "T" : "k", puzzle.target, choose);
  }
}
