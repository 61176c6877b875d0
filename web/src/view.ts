import type { Engine } from "./engine.js";
import type { Gesture } from "./history.js";
import type { Description, Puzzle } from "./protocol.js";
import type { Stage } from "./stage.js";
import type { Case, State } from "./state.js";

/** What the parts of the page share. */
export interface Bench {
  stage: Stage;
  /** For calls that always end at once. It is never cancelled. */
  quick: Engine;
  /** For calls that may run for ever. */
  slow: Engine;
  /** Records a step of the history. Each change waits for those before it, and gets their result. */
  change(next: (now: State) => State | Promise<State>, gesture?: Gesture): void;
  /** The same for a change to the puzzle on show. */
  edit(next: (now: Puzzle) => Puzzle, gesture?: Gesture): void;
}

/** One tab of the page. */
export interface View {
  show(shown: Case, description: Description): void;
  /** Drops whatever it is doing. */
  leave(): void;
}
