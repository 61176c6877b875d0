/** Everything that Undo brings back. A state is never changed, so states share their parts. */

import type { Contents, Move, Puzzle, PuzzleFile } from "./protocol.js";

export const TABS = ["solve", "odds", "sample", "search", "hand"] as const;
export type Tab = (typeof TABS)[number];

/** A puzzle, and what has been done with it. */
export interface Case {
  puzzle: Puzzle;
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

export function caseOf(puzzle: Puzzle): Case {
  return { puzzle, moves: [], seed: null, uncropped: null };
}

export function currentCase({ cases, index }: State): Case {
  const found = cases[index];
  if (found === undefined) throw new Error("no case is open");
  return found;
}

export function withCase(state: State, changes: Partial<Case>): State {
  return { ...state, cases: state.cases.with(state.index, { ...currentCase(state), ...changes }) };
}

/** One puzzle in place of all the cases. */
export function withOnly(state: State, puzzle: Puzzle): State {
  return { ...state, source: null, cases: [caseOf(puzzle)], index: 0 };
}

/** The user's text stays unless it would now say something else than the board. */
export function withPuzzle(state: State, puzzle: Puzzle): State {
  const { puzzle: before, uncropped } = currentCase(state);
  if (same(puzzle, before)) return state;
  const isSameBoard = puzzle.lines === before.lines;
  const isHeaderStale = puzzle.target !== before.target && state.source?.contents.isJudgeFile;
  return {
    ...withCase(state, { ...caseOf(puzzle), uncropped: isSameBoard ? uncropped : null }),
    source: isSameBoard && !isHeaderStale ? state.source : null,
  };
}

/** A puzzle as its text alone would be read. */
function asWritten(puzzle: Puzzle): Puzzle {
  return { ...puzzle, anyLength: false, variant: false, rule: null };
}

/** `read`, with what the user chose on the page since the text was read as `wasRead`. */
function withChoices(read: Puzzle, chosen: Puzzle, wasRead: Puzzle): Puzzle {
  if (read.kind !== chosen.kind) return read;
  const pick = <Field extends keyof Puzzle>(field: Field) =>
    read[field] === wasRead[field] ? chosen[field] : read[field];
  return {
    ...read,
    target: pick("target"),
    anyLength: pick("anyLength"),
    variant: pick("variant"),
    rule: read.rows === read.columns ? chosen.rule : null,
  };
}

/**
 * A new file is read under the judge's rules. An amended one keeps the choices made on the page,
 * and keeps its cases while it has an error, as it has between most keystrokes.
 */
export function withSource(state: State, source: Source, isAmended: boolean): State {
  const { puzzles, error } = source.contents;
  const losesCases = isAmended && error !== null && puzzles.length < state.cases.length;
  if (puzzles.length === 0 || losesCases) return { ...state, source };

  const cases = puzzles.map((read, index) => {
    const before = state.cases[index];
    if (before === undefined) return caseOf(read);
    const wasRead = state.source?.contents.puzzles[index] ?? asWritten(before.puzzle);
    const puzzle = isAmended ? withChoices(read, before.puzzle, wasRead) : read;
    return same(puzzle, before.puzzle) ? before : caseOf(puzzle);
  });
  const isKept = (kept: Case, index: number) => kept === state.cases[index];
  const firstChanged = cases.findIndex((one, index) => !isKept(one, index));
  const staying = Math.min(state.index, cases.length - 1);
  const isSameFile = isAmended || cases.some(isKept);
  const index = !isSameFile ? 0 : firstChanged < 0 ? staying : firstChanged;
  return { ...state, source, cases, index };
}
