/** The requests that `wasm/lib.rs` answers, and their replies. */

export type Kind = "maze" | "rooks" | "jigsaw";

/** The command's options for reading a file. An empty one is not given. */
export interface Options {
  read: string;
  puzzle: string;
  open: string;
  blocked: string;
  start: string;
  door: string;
  names: string;
  pattern: boolean;
  turn: boolean;
}

export interface PuzzleFile {
  text: string;
  /** Empty unless it was opened from a disk. */
  name: string;
  options: Options;
}

export interface Puzzle {
  kind: Kind;
  rows: number;
  columns: number;
  /** The rows of a board or the pieces of a heap, as in a judge file; `R` and `Q` stand already. */
  lines: string[];
  /** T or k. */
  target: number;
  /** A path of any length will do, whatever T is. */
  anyLength: boolean;
  /** Queens instead of rooks, or pieces that may be turned. */
  variant: boolean;
  /** `no-mutual` or `one-chain`. */
  rule: string | null;
  rowNames: string[] | null;
  columnNames: string[] | null;
  /** Rows give and columns receive. */
  isGiftDraw: boolean;
  /** The file of a board with weights, from which the library reads them again. */
  weights: PuzzleFile | null;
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

export interface Drawing {
  /** Empty if the puzzle is too large to draw. */
  figures: Figure[];
  /** What the marks and colours mean. */
  notes: string[];
  /** The picture as a file of its own. */
  svg: string | null;
}

export interface Answer {
  /** Null for a YES. */
  reason: string | null;
  drawing: Drawing;
}

export type Pruning = "parity" | "distance" | "rows-left" | "side-counts" | "identical-pieces";

export interface Description {
  question: string;
  /** Null if no link can hold the puzzle. */
  link: string | null;
  /** Whether a rule for gifts suits the board. */
  takesRules: boolean;
  /** Null if the textbook search does not know the question. */
  prunings: Pruning[] | null;
  /** Empty if the puzzle is too large to draw. */
  figures: Figure[];
}

export interface ReadError {
  message: string;
  /** Null if an option is at fault. */
  place: { line: number; column: number; excerpt: string } | null;
}

export interface Contents {
  /** Those before the error. */
  puzzles: Puzzle[];
  error: ReadError | null;
  warnings: string[];
  isJudgeFile: boolean;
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

/** A loose jigsaw piece in the hand. */
export type Held = [piece: number, turns: number];

export interface Verdict {
  solved: boolean;
  /** The rule that the last move breaks. */
  broken: string | null;
  figures: Figure[];
}

/** Each T or k that has solutions, with their number in decimal. */
export type Counts = [number, string][];

export interface Calls {
  read(request: PuzzleFile): Contents;
  write(request: { puzzles: Puzzle[] }): PuzzleFile;
  open(request: { link: string }): Puzzle;
  generate(request: {
    kind: Kind;
    property: string;
    rows: number;
    columns: number;
    seed: string;
  }): Puzzle;
  describe(request: { puzzle: Puzzle }): Description;
  solve(request: { puzzle: Puzzle }): Answer;
  /** On a board with weights, the total weight. */
  count(request: { puzzle: Puzzle }): string;
  chart(request: { puzzle: Puzzle }): Counts;
  odds(request: { puzzle: Puzzle }): Answer & { heading?: string; csv?: string };
  sample(request: { puzzle: Puzzle; seed: string }): Answer & { pieces?: Pair[]; csv?: string };
  start(request: { puzzle: Puzzle; prunings: Pruning[] }): Frame;
  step(request: { by: number; stopsAtSolution: boolean }): Frame;
  measure(request: { puzzle: Puzzle; prunings: Pruning[] }): Measure;
  attempt(request: { puzzle: Puzzle; moves: Move[]; held: Held | null }): Verdict;
}

export type Reply = { value: unknown } | { refusal: string } | { crash: string };

/** A worker's first message. */
export interface Setup {
  module: WebAssembly.Module;
  /** The address of the script that wasm-bindgen wrote. */
  bindings: string;
}
