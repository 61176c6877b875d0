/** A player for the textbook search. Every frame comes from the library. */

import { button, element, enable, grouped, input, report, showBadge, type Tone } from "./dom.js";
import { Latest } from "./engine.js";
import type { Description, Frame, Puzzle } from "./protocol.js";
import { Switches } from "./prunings.js";
import { type Case, same } from "./state.js";
import type { Bench, View } from "./view.js";

/** More steps than one call of the library takes. */
const FLAT_OUT = 10_000_000;
/** Steps a second, for each position of the slider. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 100, 1_000, 10_000, 100_000, FLAT_OUT];
/** After a stall, such as a hidden tab, the player does not catch up by more seconds than this. */
const LONGEST_FRAME = 0.1;

const EVENTS: Record<Frame["event"], [badge: string, tone: Tone]> = {
  advanced: ["↓ Try", "plain"],
  backtracked: ["↑ Backtrack", "plain"],
  stuck: ["✕ Dead end", "no"],
  pruned: ["✂ Pruned", "no"],
  solved: ["✓ Solution", "yes"],
};

/** The buttons that keep the search moving, each of which becomes Pause meanwhile. */
const MOTIONS = {
  play: { label: "Play", direction: 1, isJump: false },
  rewind: { label: "Rewind", direction: -1, isJump: false },
  "next-solution": { label: "Next solution", direction: 1, isJump: true },
  "to-end": { label: "To the end", direction: 1, isJump: true },
};
type Motion = keyof typeof MOTIONS;

/** Why the textbook search cannot answer a puzzle's question. */
function objection({ anyLength, rule, weights }: Puzzle): string {
  if (anyLength) return "The textbook search needs an exact number of steps. Set T to start it.";
  const what = rule ? "rules for gifts" : weights ? "weights" : "pieces that stand already";
  return `The textbook search does not know ${what}.`;
}

export class SearchView implements View {
  private readonly switches: Switches;
  private readonly searches = new Latest();
  private readonly plays = new Latest();
  private isShown = () => false;
  private playing: Motion | undefined;
  /** That of the search in the worker, which keeps its place while another tab is on show. */
  private puzzle: Puzzle | undefined;

  constructor(private readonly bench: Bench) {
    this.switches = new Switches(bench.slow, () => {
      this.restart();
      if (this.puzzle) this.switches.measure(this.puzzle);
    });
    button("restart").onclick = () => this.restart();
    button("back").onclick = () => this.stepOnce(-1);
    button("forward").onclick = () => this.stepOnce(1);
    for (const motion of Object.keys(MOTIONS) as Motion[]) {
      button(motion).onclick = () => this.toggle(motion);
    }
    input("speed").max = String(SPEEDS.length - 1);
    input("speed").oninput = () => this.showSpeed();
    this.showSpeed();
    this.pause();
  }

  show({ puzzle }: Case, { prunings, figures }: Description): void {
    element("hint").textContent = "This is the search of the textbooks, one call at a time.";
    element("no-search").textContent = prunings ? "" : objection(puzzle);
    element("search").hidden = prunings === null;
    if (prunings === null) {
      this.bench.stage.show(figures);
      return;
    }
    const isResumed = same(puzzle, this.puzzle);
    this.puzzle = puzzle;
    this.isShown = this.searches.begin();
    this.switches.offer(prunings);
    if (isResumed) this.stepOnce(0);
    else this.restart();
    this.switches.measure(puzzle);
  }

  leave(): void {
    this.pause();
    this.searches.begin();
    this.switches.stop();
  }

  private restart(): void {
    this.pause();
    if (this.puzzle === undefined) return;
    const request = { puzzle: this.puzzle, prunings: this.switches.chosen };
    this.present(this.bench.quick.call("start", request));
  }

  private stepOnce(by: number): void {
    this.pause();
    this.present(this.bench.quick.call("step", { by, stopsAtSolution: false }));
  }

  private async toggle(motion: Motion): Promise<void> {
    const wasPlaying = this.playing === motion;
    this.pause();
    if (wasPlaying) return;
    const { direction, isJump } = MOTIONS[motion];
    const stopsAtSolution = motion === "next-solution";
    const isPlaying = this.plays.begin();
    this.showPlaying(motion);
    let due = 1;
    let before = performance.now();
    while (isPlaying()) {
      if (due >= 1 || isJump) {
        const by = direction * (isJump ? FLAT_OUT : Math.floor(due));
        const frame = await this.present(this.bench.quick.call("step", { by, stopsAtSolution }));
        const isOver = !frame || (direction > 0 ? frame.finished : frame.steps === 0);
        const hasArrived = stopsAtSolution && frame?.event === "solved";
        if ((isOver || hasArrived) && isPlaying()) this.pause();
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
      this.speed === FLAT_OUT ? "flat out" : `${this.speed.toLocaleString("en-US")} a second`;
    element("speed-value").textContent = words;
    input("speed").ariaValueText = words;
  }

  private showPlaying(playing: Motion | undefined): void {
    this.playing = playing;
    for (const [motion, { label }] of Object.entries(MOTIONS)) {
      button(motion).textContent = motion === playing ? "Pause" : label;
    }
    // A screen reader could not keep up with a running search.
    element("narration").ariaLive = playing ? "off" : "polite";
  }

  private async present(reply: Promise<Frame>): Promise<Frame | undefined> {
    const isShown = this.isShown;
    const frame = await reply.catch(report);
    if (!frame || !isShown()) return undefined;
    this.bench.stage.show(frame.figures);
    showBadge("event", ...EVENTS[frame.event]);
    const ending =
      frame.solutions === 0 ? " The search is over: no solution." : " The search is over.";
    element("story").textContent = frame.story + (frame.finished ? ending : "");
    element("steps").textContent = grouped(frame.steps);
    element("nodes").textContent = grouped(frame.nodes);
    element("solutions").textContent = grouped(frame.solutions);
    for (const id of ["restart", "rewind", "back"]) enable(id, frame.steps > 0);
    for (const id of ["play", "forward", "next-solution", "to-end"]) enable(id, !frame.finished);
    return frame;
  }
}
