/** What a click means to someone who solves by hand. Whether it is allowed, the library says. */

import { nameOf } from "./editing.js";
import type { Held, Move, Puzzle } from "./protocol.js";
import type { Spot } from "./stage.js";

const isAt = (spot: Spot) => (move: Move) => move.row === spot.row && move.column === spot.column;

export class Attempt {
  constructor(
    private readonly puzzle: Puzzle,
    readonly moves: Move[] = [],
    readonly held: Held | null = null,
  ) {}

  /** The moves as the library judges them, where a path begins with its start. */
  get judged(): Move[] {
    const { kind, lines } = this.puzzle;
    const row = kind === "maze" ? lines.findIndex((line) => line.includes("S")) : -1;
    const column = lines[row]?.indexOf("S");
    return column === undefined ? this.moves : [{ row, column, piece: 0, turns: 0 }, ...this.moves];
  }

  /** The attempt that a press asks for, which may break a rule. */
  pressed(spot: Spot): Attempt {
    const { puzzle, moves, held } = this;
    if (spot.figure === "heap") {
      if (moves.some((laid) => laid.piece === spot.index)) return this;
      if (held?.[0] !== spot.index) return this.holding([spot.index, 0]);
      return puzzle.variant ? this.turned() : this.holding(null);
    }
    const removable = puzzle.kind === "maze" ? this.judged.slice(-1) : moves;
    const taken = removable.find(isAt(spot));
    if (taken) {
      return moves.includes(taken)
        ? new Attempt(puzzle, moves.toSpliced(moves.indexOf(taken), 1), held)
        : this;
    }
    if (puzzle.kind === "jigsaw" && held === null) return this;
    const [piece, turns] = held ?? [0, 0];
    return new Attempt(puzzle, [...moves, { row: spot.row, column: spot.column, piece, turns }]);
  }

  holding(held: Held | null): Attempt {
    return new Attempt(this.puzzle, this.moves, held);
  }

  turned(): Attempt {
    return this.holding(this.held && [this.held[0], (this.held[1] + 1) % 4]);
  }

  progress(): string {
    const { moves, held, puzzle } = this;
    if (puzzle.kind === "maze") {
      return puzzle.anyLength
        ? `Steps taken: ${moves.length}.`
        : `${moves.length} of ${puzzle.target} steps taken.`;
    }
    if (puzzle.kind === "rooks") {
      const standing = puzzle.lines.join("").replace(/[#.]/g, "").length;
      const made = puzzle.isGiftDraw || puzzle.rule ? "gifts chosen" : "pieces placed";
      return `${moves.length + standing} of ${puzzle.target} ${made}.`;
    }
    const laid = `${moves.length} of ${puzzle.lines.length} pieces laid.`;
    if (held === null) return laid;
    return `${laid} You hold piece ${held[0] + 1}${held[1] ? `, turned by ${90 * held[1]}°` : ""}.`;
  }

  label(spot: Spot): string | null {
    const name = nameOf(this.puzzle, spot);
    const index = spot.figure === "board" ? this.moves.findIndex(isAt(spot)) : -1;
    const move = this.moves[index];
    if (move === undefined) return name;
    const content = {
      maze: `step ${index + 1}`,
      rooks: "taken",
      jigsaw: `piece ${move.piece + 1}`,
    };
    return `${name}, ${content[this.puzzle.kind]}`;
  }
}
