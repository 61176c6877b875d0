import type { Engine } from "./engine.js";
import type { Description, Puzzle } from "./protocol.js";
import type { Stage } from "./stage.js";

/** What the three views share. */
export interface Bench {
  stage: Stage;
  /** For calls that always end at once. It is never cancelled. */
  quick: Engine;
  /** For calls that may run for ever. */
  slow: Engine;
  edit(change: (now: Puzzle) => Puzzle): void;
}

/** One tab of the page. */
export interface View {
  show(puzzle: Puzzle, description: Description): void;
  /** Drops whatever it is doing. */
  leave(): void;
}
