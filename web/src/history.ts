/** The one line of states along which Undo and Redo move. */

import type { State } from "./state.js";

/** Changes that carry the same gesture one after another, as in a drag, are undone together. */
export type Gesture = object;

export class History {
  private gesture: Gesture | undefined;

  /** `future` has the nearest state last. */
  constructor(
    public present: State,
    readonly past: State[] = [],
    readonly future: State[] = [],
  ) {}

  record(state: State, gesture?: Gesture): void {
    if (state === this.present) return;
    if (gesture === undefined || gesture !== this.gesture) this.past.push(this.present);
    this.future.length = 0;
    this.present = state;
    this.gesture = gesture;
  }

  /** Looks at another case or tab, which is nothing to undo. */
  look(at: Partial<Pick<State, "index" | "tab">>): void {
    this.present = { ...this.present, ...at };
    this.gesture = undefined;
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: State[], to: State[]): void {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.present);
    this.present = state;
    this.gesture = undefined;
  }
}

/** Gives the gesture of a field, which lasts until it is left or released, or for a `pause`. */
export function gestureOf(field: HTMLElement, pause = Number.POSITIVE_INFINITY): () => Gesture {
  let gesture = {};
  let lastUse = 0;
  for (const ending of ["change", "blur"]) {
    field.addEventListener(ending, () => {
      gesture = {};
    });
  }
  return () => {
    if (performance.now() - lastUse > pause) gesture = {};
    lastUse = performance.now();
    return gesture;
  };
}
