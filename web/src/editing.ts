/** Drawing a puzzle. Every edit gives a new puzzle and leaves the old one as it was. */

import type { Puzzle } from "./protocol.js";
import type { Controls, Spot } from "./stage.js";

const SIDES = ["top", "right", "bottom", "left"];
const EDGES: Record<string, string> = { F: "flat", O: "jut", I: "cavity" };
const NEXT_EDGE: Record<string, string> = { F: "O", O: "I", I: "F" };
const MAZE_MARKS: Record<string, string> = { S: "start", D: "door", X: "wall", ".": "floor" };

export const EDITING_HINTS = {
  maze: "Click a cell to put up or take down a wall, and drag S and D. Keys: arrows, Space, S, D.",
  rooks: "Click a square to make it usable or not. Keys: arrows, Space.",
  jigsaw: "Click a side of a loose piece: flat, jut, cavity. Keys: arrows, then T, R, B or L.",
};

type Place = Pick<Spot, "row" | "column">;

export function markAt(puzzle: Puzzle, { row, column }: Place): string {
  return puzzle.lines[row]?.[column] ?? "";
}

function withMark(puzzle: Puzzle, { row, column }: Place, mark: string): Puzzle {
  const line = puzzle.lines[row] ?? "";
  const lines = puzzle.lines.with(row, line.slice(0, column) + mark + line.slice(column + 1));
  return { ...puzzle, lines };
}

const isEnd = (mark: string) => mark === "S" || mark === "D";

function withEnd(maze: Puzzle, place: Place, end: string): Puzzle {
  if (isEnd(markAt(maze, place))) return maze;
  return withMark({ ...maze, lines: maze.lines.map((line) => line.replace(end, ".")) }, place, end);
}

function withNextEdge(jigsaw: Puzzle, piece: number, side: number): Puzzle {
  const place = { row: piece, column: side };
  return withMark(jigsaw, place, NEXT_EDGE[markAt(jigsaw, place)] ?? "F");
}

/** A maze or rooks board cropped or padded. An end that falls off moves to a free corner. */
export function resized(board: Puzzle, rows: number, columns: number): Puzzle {
  const open = board.kind === "maze" ? "." : "#";
  const lines = Array.from({ length: rows }, (_, row) =>
    (board.lines[row] ?? "").slice(0, columns).padEnd(columns, open),
  );
  const corners = [
    { row: rows - 1, column: columns - 1 },
    { row: 0, column: 0 },
  ];
  let result = { ...board, rows, columns, lines };
  for (const end of board.kind === "maze" ? ["D", "S"] : []) {
    for (const corner of corners) {
      if (!result.lines.some((line) => line.includes(end))) result = withEnd(result, corner, end);
    }
  }
  return result;
}

/** A cell or piece in words. */
export function nameOf(puzzle: Puzzle, spot: Spot): string | null {
  const place = `Row ${spot.row + 1}, column ${spot.column + 1}`;
  if (puzzle.kind === "maze") return `${place}: ${MAZE_MARKS[markAt(puzzle, spot)]}`;
  if (puzzle.kind === "rooks") {
    return `${place}: ${markAt(puzzle, spot) === "#" ? "usable" : "unusable"}`;
  }
  if (spot.figure === "board") return place;
  const letters = puzzle.lines[spot.index];
  const sides = [...(letters ?? "")].map((letter, side) => `${SIDES[side]} ${EDGES[letter]}`);
  return letters === undefined ? null : `Piece ${spot.index + 1}: ${sides.join(", ")}`;
}

function nearestSide({ x, y }: { x: number; y: number }): number {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? 1 : 3;
  return y > 0 ? 2 : 0;
}

/** `edit` applies a change to the newest puzzle, which may be ahead of the one on show. */
export function editor(shown: Puzzle, edit: (change: (now: Puzzle) => Puzzle) => void): Controls {
  const label = (spot: Spot) => nameOf(shown, spot);
  const swap = (spot: Spot, swaps: Record<string, string>) =>
    edit((now) => {
      const other = swaps[markAt(now, spot)];
      return other === undefined ? now : withMark(now, spot, other);
    });
  switch (shown.kind) {
    case "rooks":
      return { label, press: (spot) => swap(spot, { "#": ".", ".": "#" }) };
    case "maze":
      return {
        label,
        press: (spot) => swap(spot, { X: ".", ".": "X" }),
        key(spot, key) {
          if (isEnd(key)) edit((now) => withEnd(now, spot, key));
          return isEnd(key);
        },
        grab(spot) {
          const end = markAt(shown, spot);
          if (!isEnd(end)) return undefined;
          return (to) => edit((now) => (markAt(now, to) === "." ? withEnd(now, to, end) : now));
        },
      };
    case "jigsaw":
      return {
        label: (spot) => (spot.figure === "heap" ? label(spot) : null),
        press(spot, offset) {
          edit((now) => withNextEdge(now, spot.index, offset ? nearestSide(offset) : 0));
        },
        key(spot, key) {
          const side = ["T", "R", "B", "L"].indexOf(key);
          if (side >= 0) edit((now) => withNextEdge(now, spot.index, side));
          return side >= 0;
        },
      };
  }
}
