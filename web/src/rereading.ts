/** The state after the text has changed: which cases are the same, and which choices they keep. */

import type { Contents, Puzzle, PuzzleFile } from "./protocol.js";
import { type Case, type Choices, caseOf, type State, same } from "./state.js";

/** How the text was changed, from the least to the most. */
export const EDITS = ["typed", "pasted into", "replaced"] as const;
export type Edit = (typeof EDITS)[number];

/** The case of `read` under those of `choices` that still suit it. */
function chosen(read: Puzzle, choices: Choices, isJudgeFile: boolean): Case {
  const kept = { ...choices };
  if (read.rows !== read.columns) delete kept.rule;
  // A judge file has its own T or k, and in a gift draw everybody gives.
  if (isJudgeFile || read.isGiftDraw || kept.rule) delete kept.target;
  if (read.isGiftDraw) delete kept.variant;
  return caseOf({ ...read, ...kept }, kept);
}

/** The cases at both ends that are as they were, and new ones between them. */
function amended({ cases, index }: State, contents: Contents, edit: Edit): [Case[], number] {
  const { puzzles, isJudgeFile } = contents;
  const isAsBefore = (at: number) => {
    const [read, before] = [puzzles.at(at), cases.at(at)];
    return read && before && same(chosen(read, before.choices, isJudgeFile).puzzle, before.puzzle);
  };
  const most = Math.min(cases.length, puzzles.length);
  let [first, last] = [0, 0];
  while (first < most && isAsBefore(first)) first++;
  while (first + last < most && isAsBefore(-1 - last)) last++;

  const replaced = cases.slice(first, cases.length - last);
  // What is pasted into a judge file is read under the judge's rules.
  const keepsChoices = edit === "typed" || !isJudgeFile;
  const changed = puzzles.slice(first, puzzles.length - last).map((read, offset) => {
    const before = keepsChoices ? replaced[offset] : undefined;
    return chosen(read, before?.puzzle.kind === read.kind ? before.choices : {}, isJudgeFile);
  });
  const all = [...cases.slice(0, first), ...changed, ...cases.slice(cases.length - last)];
  const staying = all.indexOf(cases[index] as Case);
  const isStaying = changed.length === 0 && staying >= 0;
  return [all, isStaying ? staying : Math.min(first, all.length - 1)];
}

/**
 * A new file is read under the judge's rules, even if it takes some changes to make it readable.
 * An amended one keeps its cases while it has an error, as it has between most keystrokes.
 */
export function withFile(state: State, file: PuzzleFile, contents: Contents, edit: Edit): State {
  const { puzzles, error } = contents;
  const isNew = edit === "replaced" || state.source?.isUnrelated === true;
  const source = { file, contents, isUnrelated: isNew && puzzles.length === 0 };
  const losesCases = !isNew && error !== null && puzzles.length < state.cases.length;
  if (puzzles.length === 0 || losesCases) return { ...state, source };
  if (isNew) return { ...state, source, cases: puzzles.map((read) => caseOf(read)), index: 0 };
  const [cases, index] = amended(state, contents, edit);
  return { ...state, source, cases, index };
}
