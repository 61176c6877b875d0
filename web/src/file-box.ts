/** The judge file in its text box, with the reader's errors and warnings. */

import { button, byId, counted, element } from "./dom.js";
import { type Engine, Latest } from "./engine.js";
import type { Puzzle, ReadError } from "./protocol.js";

export class Source {
  private readonly box = byId("source", HTMLTextAreaElement);
  private readonly latest = new Latest();
  /** Whether the text is the user's own, rather than written from the board. */
  private isTyped = false;

  constructor(
    private readonly engine: Engine,
    private readonly onInput: () => void,
  ) {
    this.box.oninput = () => this.takeInput();
  }

  /** The cases before the first error; undefined if the text has changed meanwhile. */
  async read(): Promise<Puzzle[] | undefined> {
    const isLatest = this.latest.begin();
    const { puzzles, error, warnings } = await this.engine.call("read", { text: this.box.value });
    if (!isLatest()) return undefined;
    const isEmpty = puzzles.length === 0 && error === null;
    this.showRemarks(error, isEmpty ? ["this file holds no case"] : warnings);
    element("error-effect").textContent =
      puzzles.length === 0
        ? "The board still shows the previous puzzle."
        : `The board has only the ${counted(puzzles.length, "case")} before this.`;
    return puzzles;
  }

  async write(puzzles: Puzzle[]): Promise<void> {
    const isLatest = this.latest.begin();
    const text = await this.engine.call("write", { puzzles });
    if (!isLatest()) return;
    if (this.isTyped && this.box.value.trim() !== "") this.offerBack(this.box.value);
    this.isTyped = false;
    this.box.value = text;
    this.showRemarks(null, []);
  }

  private takeInput(): void {
    this.isTyped = true;
    this.onInput();
  }

  /** A rewritten file lacks comments and whatever could not be read, and Undo cannot reach it. */
  private offerBack(typed: string): void {
    element("replaced").hidden = false;
    button("restore").onclick = () => {
      const newer = this.box.value;
      this.box.value = typed;
      this.box.focus();
      if (this.isTyped) this.offerBack(newer);
      else element("replaced").hidden = true;
      this.takeInput();
    };
  }

  private showRemarks(error: ReadError | null, warnings: string[]): void {
    element("warnings").textContent = warnings.map((warning) => `Note: ${warning}.`).join("\n");
    element("error").hidden = error === null;
    this.box.ariaInvalid = String(error !== null);
    if (error === null) return;
    element("error-message").textContent =
      `Line ${error.line}, column ${error.column}: ${error.message}.`;
    element("error-excerpt").textContent = error.excerpt;
    button("error-jump").onclick = () => this.selectLine(error.line);
  }

  private selectLine(line: number): void {
    const lines = this.box.value.split("\n", line);
    const end = lines.join("\n").length;
    this.box.focus();
    this.box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    const lineHeight = Number.parseFloat(getComputedStyle(this.box).lineHeight);
    this.box.scrollTop = line * lineHeight - this.box.clientHeight / 2;
  }
}
