/** The requests that `wasm/lib.rs` answers, and their replies. */

export type Kind = "maze" | "rooks" | "jigsaw";

export interface Puzzle {
  kind: Kind;
  rows: number;
  columns: number;
  /** T or k. */
  target: number;
  /** Queens instead of rooks, or pieces that may be turned. */
  variant: boolean;
  /** The rows of a board or the pieces of a heap, as in a judge file. */
  lines: string[];
}

export type FigureName = "board" | "heap";
type Pair = [number, number];

export interface Layout {
  rows: number;
  columns: number;
  origin: Pair;
  pitch: Pair;
  size: Pair;
}

export interface Figure {
  name: FigureName;
  layout: Layout;
  svg: string;
}

export type Pruning = "parity" | "distance" | "rows-left" | "side-counts" | "identical-pieces";

export interface Description {
  question: string;
  /** Null if the puzzle is too large for a link. */
  link: string | null;
  prunings: Pruning[];
  /** Empty if the puzzle is too large to draw. */
  figures: Figure[];
}

export interface ReadError {
  line: number;
  column: number;
  message: string;
  excerpt: string;
}

export interface Frame {
  event: "advanced" | "solved" | "stuck" | "pruned" | "backtracked";
  story: string;
  steps: number;
  nodes: number;
  solutions: number;
  finished: boolean;
  figures: Figure[];
}

export interface Measure {
  nodes: number;
  finished: boolean;
}

export interface Move {
  row: number;
  column: number;
  piece: number;
  turns: number;
}

/** Each T or k that has solutions, with their number in decimal. */
export type Counts = [number, string][];

export interface Calls {
  read(request: { text: string }): {
    puzzles: Puzzle[];
    error: ReadError | null;
    warnings: string[];
  };
  write(request: { puzzles: Puzzle[] }): string;
  open(request: { link: string }): Puzzle;
  generate(request: {
    kind: Kind;
    property: string;
    rows: number;
    columns: number;
    seed: number;
  }): Puzzle;
  describe(request: { puzzle: Puzzle }): Description;
  solve(request: { puzzle: Puzzle }): {
    /** Null for a YES. */
    reason: string | null;
    legend: string | null;
    figures: Figure[];
    /** The picture as a file of its own. */
    file: string | null;
  };
  count(request: { puzzle: Puzzle }): string;
  chart(request: { puzzle: Puzzle }): Counts;
  start(request: { puzzle: Puzzle; prunings: Pruning[] }): Frame;
  step(request: { by: number }): Frame;
  measure(request: { puzzle: Puzzle; prunings: Pruning[] }): Measure;
  attempt(request: { puzzle: Puzzle; moves: Move[] }): {
    solved: boolean;
    broken: string | null;
    figures: Figure[];
  };
}

export type Reply = { value: unknown } | { refusal: string } | { crash: string };
