/** The file in its text box: typed, pasted, opened, or written from the board. */

import { button, byId, element, input, notify, report } from "./dom.js";
import { Latest } from "./engine.js";
import { type Gesture, gestureOf } from "./history.js";
import { NO_OPTIONS, OptionFields } from "./options.js";
import type { Options, PuzzleFile } from "./protocol.js";
import { showRemarks } from "./remarks.js";
import { type State, withSource } from "./state.js";
import type { Bench } from "./view.js";

/** A text box is slow with more characters than this. */
const MOST_SHOWN = 1_000_000;
const MOST_MEGABYTES = 32;

export const pasted = (text: string, name = ""): PuzzleFile => ({
  text,
  name,
  options: NO_OPTIONS,
});

/** Whether one keystroke led to `text`, and left some of the file that was there. */
function isKeystroke(event: Event, text: string): boolean {
  if (!(event instanceof InputEvent) || /Paste|Drop/.test(event.inputType)) return false;
  const typed = event.data ?? "";
  return text.trim().length > typed.length && (typed.length <= 1 || event.isComposing);
}

export class FileBox {
  private readonly box = byId("source", HTMLTextAreaElement);
  private readonly options = new OptionFields((changes, gesture) => this.reread(changes, gesture));
  private readonly latest = new Latest();
  private file = pasted("");
  /** Texts that wait to be read. The box is ahead of the state until there are none. */
  private waiting = 0;
  /** Whether one of them is a new file. */
  private isNew = false;

  constructor(private readonly bench: Bench) {
    const typing = gestureOf(this.box);
    this.box.oninput = (event) => {
      const text = this.box.value;
      const isNew = !isKeystroke(event, text);
      this.read(isNew ? pasted(text) : { ...this.file, text }, isNew, typing());
    };
    button("open-file").onclick = () => input("file").click();
    input("file").onchange = () => {
      this.open(input("file").files?.[0]);
      input("file").value = "";
    };
    // A file that is dropped beside the box would otherwise replace the page.
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      const dropped = event.dataTransfer?.files[0];
      if (dropped) event.preventDefault();
      this.open(dropped);
    };
  }

  /** A new file is a step of its own, whatever the gesture. */
  read(file: PuzzleFile, isNew: boolean, gesture?: Gesture): void {
    const isLatest = this.latest.begin();
    this.file = file;
    this.isNew ||= isNew;
    this.waiting++;
    const take = async (now: State) => {
      // Some keyboards paste line by line, all in one task.
      await new Promise((resume) => setTimeout(resume));
      if (!isLatest()) return now;
      const isAmended = !this.isNew;
      this.isNew = false;
      const contents = await this.bench.quick.call("read", file);
      return withSource(now, { file, contents }, isAmended);
    };
    this.bench.change(
      (now) => take(now).finally(() => this.waiting--),
      this.isNew ? undefined : gesture,
    );
  }

  async show({ source, cases }: State): Promise<void> {
    if (this.waiting > 0) return;
    const isLatest = this.latest.begin();
    const puzzles = cases.map(({ puzzle }) => puzzle);
    const file = source?.file ?? (await this.bench.quick.call("write", { puzzles }));
    if (!isLatest()) return;
    this.file = file;
    const text = file.text.slice(0, MOST_SHOWN);
    // Setting the same text again would move the caret.
    if (this.box.value !== text) this.box.value = text;
    this.box.readOnly = text !== file.text;
    element("source-cut").hidden = !this.box.readOnly;
    element("file-name").textContent = file.name;
    this.options.show(file.options);
    showRemarks(source?.contents, cases.length, (changes) => this.reread(changes));
  }

  private reread(changes: Partial<Options>, gesture?: Gesture): void {
    this.read({ ...this.file, options: { ...this.file.options, ...changes } }, false, gesture);
  }

  private open(chosen: File | undefined): void {
    if (chosen === undefined) return;
    if (chosen.size > MOST_MEGABYTES * 2 ** 20) {
      notify(`The page opens files of up to ${MOST_MEGABYTES} MB. The command takes larger ones.`);
      return;
    }
    // Unlike `File.text`, this reads UTF-16 too.
    const reader = new FileReader();
    reader.onload = () => this.read(pasted(String(reader.result), chosen.name), true);
    reader.onerror = () => report(reader.error);
    reader.readAsText(chosen);
  }
}
