/**
 * Keeps the history in the browser's entry for this page, so that Reload and Back find it. It goes
 * when the tab is closed, and is never sent anywhere.
 */

import { notify } from "./dom.js";
import { History } from "./history.js";
import type { State } from "./state.js";

const VERSION = 1;
/** The states around the present one are kept up to about this many characters each way. */
const MOST_CHARACTERS = 1_000_000;
/** Safari takes 100 writes in ten seconds, and other browsers 200. */
const PERIOD = 10_000;
const MOST_PROMPT_WRITES = 50;
const DELAY = 300;

interface Stored {
  version: number;
  present: State;
  past: State[];
  future: State[];
}

/** The last of `states` that fit. Parts that they share are stored, and counted, once. */
function nearest(states: State[]): State[] {
  const seen = new Set<object>();
  const once = (part: object | null, size: number) =>
    part === null || seen.has(part) ? 0 : seen.add(part) && size;
  let total = 0;
  const isTooMuch = ({ source, cases }: State) => {
    total += cases.length + once(source, 2 * (source?.file.text.length ?? 0));
    for (const { puzzle, moves } of cases) {
      total += once(puzzle, 200 + puzzle.rows * puzzle.columns) + once(moves, 10 * moves.length);
    }
    return total > MOST_CHARACTERS;
  };
  return states.slice(states.findLastIndex(isTooMuch) + 1);
}

export class Session {
  private writes: number[] = [];
  private timer: number | undefined;

  /** The history in the current entry, if it has one. */
  load(): History | undefined {
    clearTimeout(this.timer);
    const stored: Stored | null = history.state;
    if (stored?.version !== VERSION) return undefined;
    return new History(stored.present, stored.past, stored.future);
  }

  save(saved: History, address: string): void {
    clearTimeout(this.timer);
    this.writes = this.writes.filter((time) => time > performance.now() - PERIOD);
    if (this.writes.length < MOST_PROMPT_WRITES) this.write(saved, address);
    else this.timer = setTimeout(() => this.write(saved, address), DELAY);
  }

  private write({ present, past, future }: History, address: string): void {
    this.writes.push(performance.now());
    const stored: Stored = {
      version: VERSION,
      present,
      past: nearest(past),
      future: nearest(future),
    };
    try {
      history.replaceState(stored, "", address);
    } catch {
      history.replaceState(null, "", address);
      notify("This file is too large for the browser to keep, so a reload would lose it.");
    }
  }
}
