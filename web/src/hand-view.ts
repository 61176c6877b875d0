/** Trying the puzzle by hand. The library judges every move and names the rule that it breaks. */

import { Attempt } from "./attempt.js";
import { button, element, enable, report, showBadge } from "./dom.js";
import { Latest } from "./engine.js";
import type { Description, Held, Puzzle, Verdict } from "./protocol.js";
import { type Controls, hasButtons, MOST_BUTTONS } from "./stage.js";
import { type Case, currentCase, withCase } from "./state.js";
import type { Bench, View } from "./view.js";
import { sentence } from "./words.js";

const HINTS = {
  maze: "Click the next cell of the path, or the last one to take it back. Keys: arrows, Space.",
  rooks: "Click a square to put a piece there or take it away. Keys: arrows, Space.",
  jigsaw:
    "Click a loose piece and then its place; click a laid piece to take it out. Keys: arrows, Space, Tab, Escape.",
};

export class HandView implements View {
  private readonly latest = new Latest();
  /** Undefined while another tab is on show. */
  private puzzle: Puzzle | undefined;
  /** Taking up a piece is no move, so it is not in the history. */
  private hand: { puzzle: Puzzle; held: Held | null } | undefined;

  constructor(private readonly bench: Bench) {
    button("clear").onclick = () =>
      this.play((attempt, puzzle) =>
        attempt.moves.length > 0 ? new Attempt(puzzle) : attempt.holding(null),
      );
    button("turn").onclick = () => this.play((attempt) => attempt.turned());
    button("put-down").onclick = () => this.putDown();
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.puzzle) this.putDown();
    });
  }

  show(shown: Case, { figures }: Description): void {
    const { puzzle } = shown;
    const isPlayable = hasButtons(figures);
    this.puzzle = isPlayable ? puzzle : undefined;
    element("hint").textContent = isPlayable ? HINTS[puzzle.kind] : "";
    element("hand-buttons").hidden = !isPlayable;
    if (isPlayable) {
      this.present(puzzle, this.attemptAt(shown)).catch(report);
    } else {
      this.bench.stage.show(figures);
      showBadge("standing", "Too large", "plain");
      const most = MOST_BUTTONS.toLocaleString("en-US");
      element("broken-rule").textContent =
        `A board of over ${most} cells cannot be played by hand.`;
      element("tally").textContent = "";
    }
  }

  leave(): void {
    this.latest.begin();
    this.puzzle = undefined;
  }

  private putDown(): void {
    this.play((attempt) => attempt.holding(null));
  }

  private attemptAt({ puzzle, moves }: Case): Attempt {
    const held = this.hand?.puzzle === puzzle ? this.hand.held : null;
    return new Attempt(puzzle, moves, moves.some(({ piece }) => piece === held?.[0]) ? null : held);
  }

  private judge(puzzle: Puzzle, { judged, held }: Attempt): Promise<Verdict> {
    return this.bench.quick.call("attempt", { puzzle, moves: judged, held });
  }

  private play(propose: (attempt: Attempt, puzzle: Puzzle) => Attempt): void {
    this.bench.change(async (now) => {
      const { puzzle } = currentCase(now);
      const before = this.attemptAt(currentCase(now));
      const after = propose(before, puzzle);
      const verdict = await this.judge(puzzle, after.holding(before.held));
      if (verdict.broken === null) {
        this.hand = { puzzle, held: after.held };
        if (after.moves !== before.moves) return withCase(now, { moves: after.moves });
        await this.present(puzzle, after);
      } else {
        await this.present(puzzle, before, verdict);
      }
      return now;
    });
  }

  /** A `refusal` of a further move is shown unless the puzzle is solved already. */
  private async present(puzzle: Puzzle, attempt: Attempt, refusal?: Verdict): Promise<void> {
    const isLatest = this.latest.begin();
    const standing = await this.judge(puzzle, attempt);
    if (!isLatest() || puzzle !== this.puzzle) return;
    const { solved, broken, figures } = standing.solved ? standing : (refusal ?? standing);
    const controls: Controls = {
      label: (spot) => attempt.label(spot),
      press: (spot) => this.play((now) => now.pressed(spot)),
    };
    if (puzzle.kind === "jigsaw") {
      controls.isSelected = (spot) => spot.figure === "heap" && spot.index === attempt.held?.[0];
    }
    this.bench.stage.show(figures, controls);
    if (broken) showBadge("standing", "✕ Not allowed", "no");
    else showBadge("standing", solved ? "✓ Solved" : "Your move", solved ? "yes" : "plain");
    element("broken-rule").textContent = broken && sentence(broken);
    element("tally").textContent = attempt.progress();
    button("turn").hidden = puzzle.kind !== "jigsaw" || !puzzle.variant;
    button("put-down").hidden = puzzle.kind !== "jigsaw";
    for (const id of ["turn", "put-down"]) enable(id, attempt.held !== null);
    enable("clear", attempt.moves.length > 0);
  }
}
