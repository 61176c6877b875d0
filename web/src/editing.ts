/** Drawing a puzzle. Every edit gives a new puzzle and leaves the old one as it was. */

import type { Figure, Puzzle } from "./protocol.js";
import { type Controls, hasButtons, type Spot } from "./stage.js";
import type { Bench } from "./view.js";

const SIDES = ["top", "right", "bottom", "left"];
const EDGES: Record<string, string> = { F: "flat", O: "jut", I: "cavity" };
const NEXT_EDGE: Record<string, string> = { F: "O", O: "I", I: "F" };
const MAZE_MARKS: Record<string, string> = { S: "start", D: "door", X: "wall", ".": "floor" };

const BOARD_MARKS: Record<string, string> = { "#": "usable", ".": "unusable" };

const HINTS = {
  maze: "Click a cell to put up or take down a wall, and drag S and D. Keys: arrows, Space, S, D.",
  rooks: "Click a square to make it usable or not. Keys: arrows, Space.",
  jigsaw: "Click a side of a loose piece: flat, jut, cavity. Keys: arrows, then T, R, B or L.",
};

export function editingHint({ kind, weights, isGiftDraw }: Puzzle, figures: Figure[]): string {
  if (weights) return "The weights are in the file; change them there.";
  if (!hasButtons(figures)) return "This board is too large to edit by pointer; change its file.";
  if (isGiftDraw)
    return "Rows give and columns receive. Click a square to allow or bar that gift; the list is then rewritten with exclusions in place of groups.";
  return HINTS[kind];
}

/** New rows and columns would have no names or weights. */
export function isResizable({ rowNames, columnNames, weights }: Puzzle): boolean {
  return !(rowNames || columnNames || weights);
}

type Place = Pick<Spot, "row" | "column">;

function markAt(puzzle: Puzzle, { row, column }: Place): string {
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
  let result: Puzzle = { ...board, rows, columns, lines, rule: null };
  for (const end of board.kind === "maze" ? ["D", "S"] : []) {
    for (const corner of corners) {
      if (!result.lines.some((line) => line.includes(end))) result = withEnd(result, corner, end);
    }
  }
  return result;
}

/** A cell or piece in words. */
export function nameOf(puzzle: Puzzle, spot: Spot): string | null {
  const row = puzzle.rowNames?.[spot.row] ?? spot.row + 1;
  const place = `Row ${row}, column ${puzzle.columnNames?.[spot.column] ?? spot.column + 1}`;
  if (puzzle.kind === "maze") return `${place}: ${MAZE_MARKS[markAt(puzzle, spot)]}`;
  if (puzzle.kind === "rooks") {
    return `${place}: ${BOARD_MARKS[markAt(puzzle, spot)] ?? "a piece stands here"}`;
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
export function editor(shown: Puzzle, edit: Bench["edit"]): Controls | undefined {
  if (shown.weights) return undefined;
  const label = (spot: Spot) => nameOf(shown, spot);
  const swap = (spot: Spot, swaps: Record<string, string>) =>
    edit((now) => {
      const other = swaps[markAt(now, spot)];
      return other === undefined ? now : withMark(now, spot, other);
    });
  switch (shown.kind) {
    case "rooks":
      return {
        label,
        press(spot) {
          if (shown.isGiftDraw && spot.row === spot.column) return;
          swap(spot, { "#": ".", ".": "#", R: "#", Q: "#" });
        },
      };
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
          const drag = {};
          return (to) =>
            edit((now) => (markAt(now, to) === "." ? withEnd(now, to, end) : now), drag);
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
