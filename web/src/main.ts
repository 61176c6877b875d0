/** The page: the cases that are open, where they come from, and the view that shows one of them. */

import { button, byId, element, input, make, notify, report } from "./dom.js";
import { resized } from "./editing.js";
import { Engine, Latest } from "./engine.js";
import { EXAMPLES } from "./examples.js";
import { HandView } from "./hand-view.js";
import type { Puzzle } from "./protocol.js";
import { SearchView } from "./search-view.js";
import { chosenSize, showSettings, wireSettings } from "./settings.js";
import { SolveView } from "./solve-view.js";
import { Source } from "./source.js";
import { Stage } from "./stage.js";
import { wireTabs } from "./tabs.js";
import type { Bench, View } from "./view.js";

const FIRST_EXAMPLE = Object.values(EXAMPLES).flatMap(Object.values)[0];

class Playground {
  private readonly quick: Engine;
  private readonly generator: Engine;
  private readonly source: Source;
  private readonly latest = new Latest();
  private view: View;
  private puzzles: Puzzle[] = [];
  private index = 0;

  constructor(module: WebAssembly.Module) {
    this.quick = new Engine(module);
    this.generator = new Engine(module);
    this.source = new Source(this.quick, () => this.readSource().catch(report));
    const edit: Bench["edit"] = (change) => this.edit(change);
    const bench = { stage: new Stage(), quick: this.quick, slow: new Engine(module), edit };
    const views = {
      solve: new SolveView(bench),
      search: new SearchView(bench),
      hand: new HandView(bench),
    };
    this.view = views.solve;
    wireTabs(["solve", "search", "hand"], (name) => {
      this.view.leave();
      this.view = views[name];
      this.refresh();
    });
    wireSettings(edit);
    this.wireExamples();
    input("rows").onchange = input("columns").onchange = () => this.resize();
    button("generate").onclick = () =>
      this.generate(byId("property", HTMLSelectElement).value, (made) => this.replaceAll(made));
    button("cancel-generate").onclick = () => this.generator.cancel();
    button("previous-case").onclick = () => this.turnTo(this.index - 1);
    button("next-case").onclick = () => this.turnTo(this.index + 1);
    button("share").onclick = () => this.share();
    window.onhashchange = () => this.open(location.hash.slice(1) || FIRST_EXAMPLE);
  }

  async open(link: string): Promise<void> {
    try {
      this.replaceAll(await this.quick.call("open", { link }));
    } catch (error) {
      if (this.puzzles.length === 0 && link !== FIRST_EXAMPLE) await this.open(FIRST_EXAMPLE);
      notify(`This link cannot be opened: ${error instanceof Error ? error.message : error}.`);
    }
  }

  private wireExamples(): void {
    const menu = byId("examples", HTMLSelectElement);
    for (const [label, examples] of Object.entries(EXAMPLES)) {
      const options = Object.entries(examples).map(([title, link]) => new Option(title, link));
      menu.append(Object.assign(make("optgroup", "", ...options), { label }));
    }
    menu.onchange = () => this.open(menu.value);
  }

  private replaceAll(puzzle: Puzzle): void {
    this.puzzles = [puzzle];
    this.source.write(this.puzzles).catch(report);
    this.turnTo(0);
  }

  private edit(change: (now: Puzzle) => Puzzle): void {
    const now = this.puzzles[this.index];
    const changed = now && change(now);
    if (changed === undefined || changed === now) return;
    this.puzzles[this.index] = changed;
    this.source.write(this.puzzles).catch(report);
    this.turnTo(this.index);
  }

  private async readSource(): Promise<void> {
    const read = await this.source.read();
    if (read === undefined || read.length === 0) return;
    // A judge file cannot say "queens" or "turning", so typing in it keeps the variant.
    const before = this.puzzles[this.index];
    const variant = before?.kind === read[0]?.kind && before?.variant === true;
    const isSameFile = read.length === this.puzzles.length;
    this.puzzles = read.map((puzzle) => ({ ...puzzle, variant }));
    this.turnTo(isSameFile ? this.index : 0);
  }

  private resize(): void {
    const now = this.puzzles[this.index];
    const size = now && chosenSize(now);
    if (now === undefined || size === undefined) return;
    if (now.kind === "jigsaw") {
      // Pieces cannot be cropped, so a jigsaw of another size is cut afresh.
      this.generate("yes", (cut) => this.edit(({ variant }) => ({ ...cut, variant })));
    } else {
      const fewestColumns = now.kind === "maze" && size.rows === 1 ? 2 : 1;
      this.edit(() => resized(now, size.rows, Math.max(size.columns, fewestColumns)));
    }
  }

  private async generate(property: string, take: (puzzle: Puzzle) => void): Promise<void> {
    const now = this.puzzles[this.index];
    const size = now && chosenSize(now);
    if (now === undefined || size === undefined) return;
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.generator.cancel();
    const reply = this.generator.call("generate", { kind: now.kind, property, ...size, seed });
    this.showGenerating();
    await reply.then(take, report);
    this.showGenerating();
  }

  private showGenerating(): void {
    element("generating").hidden = !this.generator.isBusy;
  }

  private turnTo(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.puzzles.length - 1);
    element("cases").hidden = this.puzzles.length < 2;
    element("case-number").textContent = `Case ${this.index + 1} of ${this.puzzles.length}`;
    notify("");
    this.generator.cancel();
    this.view.leave();
    this.refresh();
  }

  private async refresh(): Promise<void> {
    const puzzle = this.puzzles[this.index];
    if (puzzle === undefined) return;
    const isLatest = this.latest.begin();
    showSettings(puzzle);
    element("work").ariaBusy = "true";
    const description = await this.quick.call("describe", { puzzle }).catch(report);
    if (!description || !isLatest()) return;
    element("question").textContent = description.question;
    this.view.show(puzzle, description);
    element("work").ariaBusy = "false";
    this.showLink(description.link);
  }

  private showLink(link: string | null): void {
    const menu = byId("examples", HTMLSelectElement);
    menu.selectedIndex = Math.max(
      [...menu.options].findIndex((option) => option.value === link),
      0,
    );
    const address = new URL(link === null ? location.pathname : `#${link}`, location.href).href;
    input("link").value = link === null ? "" : address;
    button("share").disabled = link === null;
    button("share").textContent = "Copy link";
    history.replaceState(null, "", address);
  }

  private async share(): Promise<void> {
    try {
      await navigator.clipboard.writeText(input("link").value);
      button("share").textContent = "✓ Copied";
    } catch {
      // There is no clipboard outside a secure context, but the field can be copied by hand.
      input("link").select();
    }
  }
}

try {
  const response = await fetch(new URL("gridwit_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await new Playground(module).open(location.hash.slice(1) || FIRST_EXAMPLE);
} catch (error) {
  notify(`The solver could not be loaded: ${error}`);
}
