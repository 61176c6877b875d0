/** A switch for each pruning, and the nodes that it saves on this board. */

import { counted, element, grouped, make, report } from "./dom.js";
import { type Engine, Latest } from "./engine.js";
import type { Measure, Pruning, Puzzle } from "./protocol.js";

const WORDS: Record<Pruning, [name: string, rule: string]> = {
  parity: ["Parity", "Give up if the steps left and the distance to D differ by an odd number."],
  distance: ["Distance", "Give up if D is further away than the steps left."],
  "rows-left": ["Rows left", "Give up if there are fewer rows left than pieces."],
  "side-counts": ["Side counts", "Give up at once if flats, juts and cavities do not add up."],
  "identical-pieces": ["Identical pieces", "Try only the first piece of each shape in a place."],
};

const atLeast = (measure: Measure) => (measure.finished ? "" : "over ");

function saving(on: Measure, off: Measure): string {
  if (!on.finished) return `Too many to tell: over ${counted(on.nodes, "node")} even with it.`;
  if (off.finished && off.nodes === on.nodes) return "Saves nothing on this board.";
  const saved = counted(Math.max(off.nodes - on.nodes, 0), "node");
  const both = `${grouped(on.nodes)} with it, ${atLeast(off)}${grouped(off.nodes)} without`;
  return `Saves ${atLeast(off)}${saved}: ${both}.`;
}

export class Switches {
  private readonly off = new Set<Pruning>();
  private readonly latest = new Latest();
  private notes = new Map<Pruning, HTMLElement>();

  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {}

  get chosen(): Pruning[] {
    return [...this.notes.keys()].filter((pruning) => !this.off.has(pruning));
  }

  offer(prunings: Pruning[]): void {
    this.notes = new Map(prunings.map((pruning) => [pruning, make("span", "saving")]));
    const rows = [...this.notes].map(([pruning, note]) => {
      const toggle = make("input", "");
      Object.assign(toggle, { type: "checkbox", role: "switch", checked: !this.off.has(pruning) });
      toggle.onchange = () => {
        if (toggle.checked) this.off.delete(pruning);
        else this.off.add(pruning);
        this.onChange();
      };
      const [name, rule] = WORDS[pruning];
      const words = make("span", "", make("strong", "", name), make("span", "hint", rule), note);
      return make("label", "pruning", toggle, words);
    });
    element("prunings").replaceChildren(...rows);
  }

  /** Sets each pruning against the same search without it; the other switches stay as they are. */
  async measure(puzzle: Puzzle): Promise<void> {
    this.stop();
    const isLatest = this.latest.begin();
    const { chosen, notes } = this;
    for (const note of notes.values()) note.textContent = "Measuring…";
    try {
      const asSet = await this.engine.call("measure", { puzzle, prunings: chosen });
      for (const [pruning, note] of notes) {
        if (!isLatest()) return;
        const isOn = chosen.includes(pruning);
        const prunings = isOn ? chosen.filter((other) => other !== pruning) : [...chosen, pruning];
        const flipped = await this.engine.call("measure", { puzzle, prunings });
        if (isLatest()) note.textContent = isOn ? saving(asSet, flipped) : saving(flipped, asSet);
      }
    } catch (error) {
      report(error);
    }
  }

  stop(): void {
    this.latest.begin();
    this.engine.cancel();
  }
}
