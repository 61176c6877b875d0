/** The heat map: for each cell, the share of the solutions that use it. */

import { AnswerPanel } from "./answer.js";
import { element, offerFile } from "./dom.js";
import type { Description } from "./protocol.js";
import type { Case } from "./state.js";
import type { Bench, View } from "./view.js";

export class OddsView implements View {
  private readonly panel: AnswerPanel;

  constructor(bench: Bench) {
    this.panel = new AnswerPanel("odds", bench);
  }

  leave(): void {
    this.panel.task.stop();
  }

  show({ puzzle }: Case, description: Description): void {
    const isJigsaw = puzzle.kind === "jigsaw";
    this.panel.clear(puzzle, description, isJigsaw ? "" : "…");
    element("odds-heading").textContent = isJigsaw
      ? "Odds are for mazes and boards. Every solution of a jigsaw fills every place."
      : "";
    offerFile("odds-csv", "csv");
    if (isJigsaw) return;
    this.panel.task.run(
      async (ask) => {
        const odds = await ask("Working out the odds", "odds", { puzzle });
        this.panel.show(odds, "✓ Exact");
        element("odds-heading").textContent = odds.heading ?? "";
        offerFile("odds-csv", "csv", odds.csv);
      },
      () => this.panel.showStop(),
    );
  }
}
