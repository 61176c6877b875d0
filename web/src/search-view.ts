/** A player for the textbook search. Every frame comes from the library. */

import { button, element, grouped, input, report } from "./dom.js";
import { Latest } from "./engine.js";
import type { Description, Frame, Puzzle } from "./protocol.js";
import { Switches } from "./prunings.js";
import type { Bench, View } from "./view.js";

/** Steps a second, for each position of the slider. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 1_000, 10_000, 100_000, 10_000_000];
/** After a stall, such as a hidden tab, the player does not catch up by more seconds than this. */
const LONGEST_FRAME = 0.1;

const EVENTS: Record<Frame["event"], [badge: string, tone: string]> = {
  advanced: ["↓ Try", "working"],
  backtracked: ["↑ Backtrack", "working"],
  stuck: ["✕ Dead end", "no"],
  pruned: ["✂ Pruned", "no"],
  solved: ["✓ Solution", "yes"],
};

type Direction = 1 | -1;

export class SearchView implements View {
  private readonly switches: Switches;
  private readonly searches = new Latest();
  private readonly plays = new Latest();
  private isShown = () => false;
  private playing: Direction | undefined;
  private puzzle: Puzzle | undefined;

  constructor(private readonly bench: Bench) {
    this.switches = new Switches(bench.slow, () => this.start());
    button("restart").onclick = () => this.restart();
    button("back").onclick = () => this.stepOnce(-1);
    button("forward").onclick = () => this.stepOnce(1);
    button("rewind").onclick = () => this.togglePlay(-1);
    button("play").onclick = () => this.togglePlay(1);
    input("speed").max = String(SPEEDS.length - 1);
    input("speed").oninput = () => this.showSpeed();
    this.showSpeed();
  }

  show(puzzle: Puzzle, description: Description): void {
    this.puzzle = puzzle;
    element("hint").textContent = "This is the search of the textbooks, one call at a time.";
    this.switches.offer(description.prunings);
    this.start();
  }

  leave(): void {
    this.pause();
    this.searches.begin();
    this.switches.stop();
  }

  private start(): void {
    this.restart();
    if (this.puzzle) this.switches.measure(this.puzzle);
  }

  private restart(): void {
    this.pause();
    if (this.puzzle === undefined) return;
    this.isShown = this.searches.begin();
    const request = { puzzle: this.puzzle, prunings: this.switches.chosen };
    this.present(this.bench.quick.call("start", request));
  }

  private stepOnce(by: Direction): void {
    this.pause();
    this.present(this.bench.quick.call("step", { by }));
  }

  private async togglePlay(direction: Direction): Promise<void> {
    const wasPlaying = this.playing === direction;
    this.pause();
    if (wasPlaying) return;
    const isPlaying = this.plays.begin();
    this.showPlaying(direction);
    let due = 1;
    let before = performance.now();
    while (isPlaying()) {
      if (due >= 1) {
        const by = direction * Math.floor(due);
        const frame = await this.present(this.bench.quick.call("step", { by }));
        const isOver = !frame || (direction > 0 ? frame.finished : frame.steps === 0);
        if (isOver && isPlaying()) this.pause();
        due %= 1;
      }
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      due += this.speed * Math.min((now - before) / 1000, LONGEST_FRAME);
      before = now;
    }
  }

  private pause(): void {
    this.plays.begin();
    this.showPlaying(undefined);
  }

  private get speed(): number {
    return SPEEDS[input("speed").valueAsNumber] ?? 1;
  }

  private showSpeed(): void {
    const words =
      this.speed === SPEEDS.at(-1) ? "flat out" : `${this.speed.toLocaleString("en-US")} a second`;
    element("speed-value").textContent = words;
    input("speed").ariaValueText = words;
  }

  private showPlaying(direction: Direction | undefined): void {
    this.playing = direction;
    button("play").textContent = direction === 1 ? "Pause" : "Play";
    button("rewind").textContent = direction === -1 ? "Pause" : "Rewind";
    // A screen reader could not keep up with a running search.
    element("narration").ariaLive = direction ? "off" : "polite";
  }

  private async present(reply: Promise<Frame>): Promise<Frame | undefined> {
    const isShown = this.isShown;
    const frame = await reply.catch(report);
    if (!frame || !isShown()) return undefined;
    this.bench.stage.show(frame.figures);
    const [badge, tone] = EVENTS[frame.event];
    element("event").textContent = badge;
    element("event").dataset.tone = tone;
    const ending =
      frame.solutions === 0 ? " The search is over: no solution." : " The search is over.";
    element("story").textContent = frame.story + (frame.finished ? ending : "");
    element("steps").textContent = grouped(frame.steps);
    element("nodes").textContent = grouped(frame.nodes);
    element("solutions").textContent = grouped(frame.solutions);
    // Not `disabled`, which would throw the keyboard's focus away.
    for (const id of ["restart", "rewind", "back"])
      button(id).ariaDisabled = String(frame.steps === 0);
    for (const id of ["play", "forward"]) button(id).ariaDisabled = String(frame.finished);
    return frame;
  }
}
