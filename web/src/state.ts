/** Everything that Undo brings back. A state is never changed, so states share their parts. */

import type { Contents, Move, Puzzle, PuzzleFile } from "./protocol.js";

export const TABS = ["solve", "odds", "sample", "search", "hand"] as const;
export type Tab = (typeof TABS)[number];

const QUESTION = ["target", "anyLength", "variant", "rule"] as const;
/** The parts of the question that were set on the page. They outlast changes to the text. */
export type Choices = Partial<Pick<Puzzle, (typeof QUESTION)[number]>>;

/** A puzzle, and what has been done with it. */
export interface Case {
  /** With its choices applied. */
  puzzle: Puzzle;
  choices: Choices;
  /** The moves by hand. */
  moves: Move[];
  /** Of the random draw, if there has been one. */
  seed: string | null;
  /** The rows before a change of size, which a larger size brings back. */
  uncropped: string[] | null;
}

/** The user's own text, and what was read from it. */
export interface Source {
  file: PuzzleFile;
  contents: Contents;
  /** Whether it replaced the file of the cases, and has given no case of its own yet. */
  isUnrelated: boolean;
}

export interface State {
  /** Null if the text is written from the cases. */
  source: Source | null;
  /** At least one. */
  cases: Case[];
  index: number;
  tab: Tab;
}

export const same = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

export function caseOf(puzzle: Puzzle, choices: Choices = {}): Case {
  return { puzzle, choices, moves: [], seed: null, uncropped: null };
}

export function currentCase({ cases, index }: State): Case {
  const found = cases[index];
  if (found === undefined) throw new Error("no case is open");
  return found;
}

export function withCase(state: State, changes: Partial<Case>): State {
  return { ...state, cases: state.cases.with(state.index, { ...currentCase(state), ...changes }) };
}

/** Whether the cases are those of an earlier text, as the present one cannot be read. */
export function isBehind({ source, cases }: State): boolean {
  return source !== null && source.contents.puzzles.length < cases.length;
}

/** What a text that is written from the puzzle does not say. */
function unwritten({ variant, anyLength }: Puzzle): Choices {
  return { ...(variant && { variant }), ...(anyLength && { anyLength }) };
}

/** One puzzle in place of all the cases. */
export function withOnly(state: State, puzzle: Puzzle): State {
  return { ...state, source: null, cases: [caseOf(puzzle, unwritten(puzzle))], index: 0 };
}

/** `lines` over the larger board that they were cropped from, whose own ends then go. */
function overlaid(uncropped: string[], lines: string[]): string[] {
  const rest = (row: number) => uncropped[row]?.slice(lines[row]?.length).replace(/[SD]/g, ".");
  const length = Math.max(uncropped.length, lines.length);
  return Array.from({ length }, (_, row) => (lines[row] ?? "") + (rest(row) ?? ""));
}

/** The user's text stays unless it would now say something else than the board. */
export function withPuzzle(state: State, puzzle: Puzzle): State {
  const { puzzle: before, choices, uncropped } = currentCase(state);
  if (same(puzzle, before)) return state;
  const changed = QUESTION.filter((field) => puzzle[field] !== before[field]);
  const chosen: Choices = Object.fromEntries(changed.map((field) => [field, puzzle[field]]));
  const isSameBoard = puzzle.lines === before.lines;
  const keepsText = isSameBoard && !("target" in chosen && state.source?.contents.isJudgeFile);
  const next = withCase(state, {
    ...caseOf(puzzle, { ...choices, ...chosen, ...(!keepsText && unwritten(puzzle)) }),
    uncropped: isSameBoard ? uncropped : uncropped && overlaid(uncropped, puzzle.lines),
  });
  return keepsText ? next : { ...next, source: null };
}
