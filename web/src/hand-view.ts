/** Trying the puzzle by hand. The library judges every move and names the rule that it breaks. */

import { button, element, report, sentence } from "./dom.js";
import { nameOf } from "./editing.js";
import { Latest } from "./engine.js";
import type { Move, Puzzle } from "./protocol.js";
import type { Controls, Spot } from "./stage.js";
import type { Bench, View } from "./view.js";

const HINTS = {
  maze: "Click the next cell of the path, or the last one to take it back. Keys: arrows, Space.",
  rooks: "Click a square to put a piece there or take it away. Keys: arrows, Space.",
  jigsaw:
    "Click a loose piece and then its place; click a laid piece to take it out. Keys: arrows, Space, Tab.",
};

const isAt = (spot: Spot) => (move: Move) => move.row === spot.row && move.column === spot.column;

function openingMoves(puzzle: Puzzle): Move[] {
  const row = puzzle.lines.findIndex((line) => line.includes("S"));
  return row < 0 ? [] : [{ row, column: puzzle.lines[row]?.indexOf("S") ?? 0, piece: 0, turns: 0 }];
}

/** One person's go at one puzzle. */
class Attempt {
  moves: Move[];
  /** The jigsaw piece in the hand. */
  held: { piece: number; turns: number } | undefined;

  constructor(readonly puzzle: Puzzle) {
    this.moves = openingMoves(puzzle);
  }

  undone(): Move[] {
    return this.moves.length > openingMoves(this.puzzle).length
      ? this.moves.slice(0, -1)
      : this.moves;
  }

  /** The moves that a press asks for, which may break a rule. */
  pressed(spot: Spot): Move[] {
    const { moves, held, puzzle } = this;
    const move = { row: spot.row, column: spot.column, piece: 0, turns: 0, ...held };
    if (spot.figure === "heap") {
      const turns = puzzle.variant && held?.piece === spot.index ? (held.turns + 1) % 4 : 0;
      this.held = { piece: spot.index, turns };
      return moves.filter((laid) => laid.piece !== spot.index);
    }
    if (puzzle.kind === "maze")
      return moves.slice(-1).some(isAt(spot)) ? this.undone() : [...moves, move];
    if (held === undefined && moves.some(isAt(spot)))
      return moves.filter((laid) => !isAt(spot)(laid));
    return puzzle.kind === "jigsaw" && held === undefined ? moves : [...moves, move];
  }

  progress(): string {
    const { moves, held, puzzle } = this;
    if (puzzle.kind === "maze") return `${moves.length - 1} of ${puzzle.target} steps taken.`;
    if (puzzle.kind === "rooks") return `${moves.length} of ${puzzle.target} pieces placed.`;
    const laid = `${moves.length} of ${puzzle.lines.length} pieces laid.`;
    if (held === undefined) return laid;
    const turned = puzzle.variant ? `, turned by ${90 * held.turns}°; each click turns it` : "";
    return `${laid} You hold piece ${held.piece + 1}${turned}.`;
  }

  label(spot: Spot): string | null {
    const name = nameOf(this.puzzle, spot);
    const index = spot.figure === "board" ? this.moves.findIndex(isAt(spot)) : -1;
    const move = this.moves[index];
    if (move === undefined) return name;
    const content = { maze: `step ${index}`, rooks: "taken", jigsaw: `piece ${move.piece + 1}` };
    return `${name}, ${content[this.puzzle.kind]}`;
  }
}

export class HandView implements View {
  private readonly latest = new Latest();
  private isShown = () => false;
  private attempt: Attempt | undefined;
  /** Each move waits for the verdict on the one before. */
  private queue = Promise.resolve();

  constructor(private readonly bench: Bench) {
    button("undo").onclick = () => this.play((attempt) => attempt.undone());
    button("clear").onclick = () => this.play((attempt) => openingMoves(attempt.puzzle));
  }

  show(puzzle: Puzzle): void {
    this.isShown = this.latest.begin();
    if (this.attempt?.puzzle !== puzzle) this.attempt = new Attempt(puzzle);
    element("hint").textContent = HINTS[puzzle.kind];
    this.play((attempt) => attempt.moves);
  }

  leave(): void {
    this.latest.begin();
  }

  private play(propose: (attempt: Attempt) => Move[]): void {
    const { attempt, isShown } = this;
    if (attempt === undefined) return;
    this.queue = this.queue
      .then(() => this.judge(attempt, propose(attempt), isShown))
      .catch(report);
  }

  private async judge(attempt: Attempt, moves: Move[], isShown: () => boolean): Promise<void> {
    const { puzzle } = attempt;
    const { solved, broken, figures } = await this.bench.quick.call("attempt", { puzzle, moves });
    if (!isShown()) return;
    if (broken === null) {
      if (moves.length > attempt.moves.length) attempt.held = undefined;
      attempt.moves = moves;
    }
    const controls: Controls = {
      label: (spot) => attempt.label(spot),
      press: (spot) => this.play(() => attempt.pressed(spot)),
    };
    if (puzzle.kind === "jigsaw") {
      controls.isSelected = (spot) => spot.figure === "heap" && spot.index === attempt.held?.piece;
    }
    this.bench.stage.show(figures, controls);
    const standing = element("standing");
    standing.textContent = broken ? "✕ Not allowed" : solved ? "✓ Solved" : "Your move";
    standing.dataset.tone = broken ? "no" : solved ? "yes" : "working";
    element("rule").textContent = broken && sentence(broken);
    element("tally").textContent = attempt.progress();
  }
}
