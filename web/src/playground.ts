/** The page. Every change goes into one history, and everything on show follows from its present. */

import { button, element, enable, messageOf, notify, report } from "./dom.js";
import { Engine, Latest, type Program } from "./engine.js";
import { FIRST_EXAMPLE, showExample, wireExamples } from "./examples.js";
import { FileBox, pasted } from "./file-box.js";
import { HandView } from "./hand-view.js";
import { History } from "./history.js";
import { OddsView } from "./odds-view.js";
import type { Description, Puzzle } from "./protocol.js";
import { SampleView } from "./sample-view.js";
import { SearchView } from "./search-view.js";
import { Session } from "./session.js";
import { Settings } from "./settings.js";
import { showLink, wireShare } from "./share.js";
import { SizeFields } from "./size.js";
import { SolveView } from "./solve-view.js";
import { Stage } from "./stage.js";
import {
  type Case,
  caseOf,
  currentCase,
  isBehind,
  type Tab,
  withOnly,
  withPuzzle,
} from "./state.js";
import { showTab, wireTabs } from "./tabs.js";
import type { Bench, View } from "./view.js";

export class Playground {
  private readonly bench: Bench;
  private readonly views: Record<Tab, View>;
  private readonly fileBox: FileBox;
  private readonly settings: Settings;
  private readonly size: SizeFields;
  private readonly latest = new Latest();
  private queue: Promise<void> = Promise.resolve();
  /** The changes and redraws that are under way. */
  private unfinished = 0;
  private described: { puzzle: Puzzle; description: Description } | undefined;
  private shown: { view: View; case: Case } | undefined;

  /** Opens what the tab held before, or else the link in the address. */
  static async open(program: Program): Promise<void> {
    const [quick, session] = [new Engine(program), new Session()];
    const first = caseOf(await quick.call("open", { link: FIRST_EXAMPLE }));
    const history = new History({ source: null, cases: [first], index: 0, tab: "solve" });
    new Playground(program, quick, session, history).followAddress(true);
  }

  private constructor(
    program: Program,
    quick: Engine,
    private readonly session: Session,
    private history: History,
  ) {
    const change: Bench["change"] = (next, gesture) =>
      this.enqueue(async () => {
        const state = await next(this.history.present);
        if (state !== this.history.present) notify("");
        this.history.record(state, gesture);
      });
    const edit: Bench["edit"] = (next, gesture) =>
      change((now) => withPuzzle(now, next(currentCase(now).puzzle)), gesture);
    this.bench = { stage: new Stage(), quick, slow: new Engine(program), change, edit };
    this.views = {
      solve: new SolveView(this.bench),
      odds: new OddsView(this.bench),
      sample: new SampleView(this.bench),
      search: new SearchView(this.bench),
      hand: new HandView(this.bench),
    };
    this.fileBox = new FileBox(this.bench);
    this.settings = new Settings(edit);
    this.size = new SizeFields(this.bench, new Engine(program));
    wireShare();
    wireTabs((tab) => this.enqueue(() => this.history.look({ tab })));
    wireExamples({
      link: (link) => change(async (now) => withOnly(now, await quick.call("open", { link }))),
      file: (text) => this.fileBox.read(pasted(text), "replaced"),
    });
    this.wireHistory();
    button("previous-case").onclick = () => this.turnBy(-1);
    button("next-case").onclick = () => this.turnBy(1);
  }

  private wireHistory(): void {
    const go = (way: "undo" | "redo") =>
      this.enqueue(() => {
        notify("");
        this.history[way]();
      });
    button("undo").onclick = () => go("undo");
    button("redo").onclick = () => go("redo");
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      event.preventDefault();
      go(key === "y" || event.shiftKey ? "redo" : "undo");
    });
    window.onpopstate = () => this.followAddress(false);
  }

  private followAddress(isFirst: boolean): void {
    // A redraw that is under way would save its state in the entry that has just been entered.
    this.latest.begin();
    const [stored, link] = [this.session.load(), location.hash.slice(1)];
    this.enqueue(async () => {
      if (stored) this.history = stored;
      if (stored || link === "" || link === this.described?.description.link) return;
      try {
        const state = withOnly(this.history.present, await this.bench.quick.call("open", { link }));
        if (isFirst) this.history = new History(state);
        else this.history.record(state);
        notify("");
      } catch (error) {
        notify(`This link cannot be opened: ${messageOf(error)}.`);
      }
    });
  }

  private turnBy(offset: number): void {
    this.enqueue(() => {
      const { index, cases } = this.history.present;
      if (index + offset in cases) this.history.look({ index: index + offset });
    });
  }

  /** Jobs run in order, so that none works on a state that another is about to replace. */
  private enqueue(job: () => void | Promise<void>): void {
    element("work").ariaBusy = String(++this.unfinished > 0);
    this.queue = this.queue.then(job).catch(report);
    this.queue
      .then(() => this.redraw())
      .catch(report)
      .finally(() => {
        element("work").ariaBusy = String(--this.unfinished > 0);
      });
  }

  private async redraw(): Promise<void> {
    const isLatest = this.latest.begin();
    const state = this.history.present;
    const [shown, view] = [currentCase(state), this.views[state.tab]];
    enable("undo", this.history.past.length > 0);
    enable("redo", this.history.future.length > 0);
    element("cases").hidden = state.cases.length < 2;
    element("case-number").textContent = `Case ${state.index + 1} of ${state.cases.length}`;
    enable("previous-case", state.index > 0);
    enable("next-case", state.index + 1 < state.cases.length);
    showTab(state.tab);
    // An answer or a draw for the previous puzzle must not pass for one of the file in the box.
    element("behind").hidden = !isBehind(state);
    for (const part of document.querySelectorAll<HTMLElement>(
      "#stage, #target-box, #rule-box, .panel",
    )) {
      part.inert = isBehind(state);
    }
    this.settings.show(shown.puzzle);
    this.size.show(shown.puzzle);
    if (this.shown?.view !== view || this.shown.case !== shown) {
      this.shown?.view.leave();
      this.shown = undefined;
    }

    const [description] = await Promise.all([
      this.describe(shown.puzzle),
      this.fileBox.show(state),
    ]);
    if (!isLatest()) return;
    element("question").textContent = description?.question ?? "This question cannot be asked";
    element("work").dataset.refused = String(description === undefined);
    this.settings.offerRules(shown.puzzle, description, state.tab);
    if (description && this.shown === undefined) {
      this.shown = { view, case: shown };
      view.show(shown, description);
    }
    const isAlone = state.cases.length === 1 && state.source === null;
    showExample(isAlone ? description?.link : state.source?.file.text);
    this.session.save(this.history, showLink(description?.link ?? null));
  }

  private async describe(puzzle: Puzzle): Promise<Description | undefined> {
    if (this.described?.puzzle === puzzle) return this.described.description;
    const description = await this.bench.quick.call("describe", { puzzle }).catch(report);
    this.described = description ? { puzzle, description } : undefined;
    return this.described?.description;
  }
}
