/** The file in its text box: typed, pasted, opened, or written from the board. */

import { button, byId, element, input, notify, report } from "./dom.js";
import { Latest } from "./engine.js";
import { type Gesture, gestureOf } from "./history.js";
import { NO_OPTIONS, OptionFields } from "./options.js";
import type { Options, PuzzleFile } from "./protocol.js";
import { showRemarks } from "./remarks.js";
import { EDITS, type Edit, withFile } from "./rereading.js";
import type { State } from "./state.js";
import type { Bench } from "./view.js";

/** A text box is slow with more characters than this. */
const MOST_SHOWN = 1_000_000;
const MOST_MEGABYTES = 32;
/** After so many milliseconds without a key, typing is a new step to undo. */
const TYPING_PAUSE = 1000;

export const pasted = (text: string, name = ""): PuzzleFile => ({
  text,
  name,
  options: NO_OPTIONS,
});

/** What an input is about to do to the text in `box`. */
function editOf({ inputType, data }: InputEvent, box: HTMLTextAreaElement): Edit {
  const kept = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  // A terminator that is left over does not make it the same file.
  if (/^(0 0( 0)?|-1 -1)?$/.test(kept.trim())) return "replaced";
  return /Paste|Drop/.test(inputType) || data?.includes("\n") ? "pasted into" : "typed";
}

export class FileBox {
  private readonly box = byId("source", HTMLTextAreaElement);
  private readonly options = new OptionFields((changes, gesture) => this.reread(changes, gesture));
  private readonly latest = new Latest();
  private file = pasted("");
  /** Texts that wait to be read. The box is ahead of the state until there are none. */
  private waiting = 0;
  /** The greatest edit among them. */
  private edit: Edit = "typed";

  constructor(private readonly bench: Bench) {
    const typing = gestureOf(this.box, TYPING_PAUSE);
    let edit: Edit | undefined;
    this.box.onbeforeinput = (event) => {
      edit = editOf(event, this.box);
    };
    this.box.oninput = () => {
      const text = this.box.value;
      const isReplaced = edit === undefined || edit === "replaced";
      this.read(isReplaced ? pasted(text) : { ...this.file, text }, edit ?? "replaced", typing());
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

  /** Only typing joins the gesture; a paste is a step of its own. */
  read(file: PuzzleFile, edit: Edit, gesture?: Gesture): void {
    const isLatest = this.latest.begin();
    this.file = file;
    if (EDITS.indexOf(edit) > EDITS.indexOf(this.edit)) this.edit = edit;
    this.waiting++;
    const take = async (now: State) => {
      // Some keyboards paste line by line, all in one task.
      await new Promise((resume) => setTimeout(resume));
      if (!isLatest()) return now;
      const greatest = this.edit;
      this.edit = "typed";
      return withFile(now, file, await this.bench.quick.call("read", file), greatest);
    };
    this.bench.change(
      (now) => take(now).finally(() => this.waiting--),
      this.edit === "typed" ? gesture : undefined,
    );
  }

  async show(state: State): Promise<void> {
    const { source, cases } = state;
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
    showRemarks(state, (changes) => this.reread(changes));
  }

  private reread(changes: Partial<Options>, gesture?: Gesture): void {
    this.read({ ...this.file, options: { ...this.file.options, ...changes } }, "typed", gesture);
  }

  private open(chosen: File | undefined): void {
    if (chosen === undefined) return;
    if (chosen.size > MOST_MEGABYTES * 2 ** 20) {
      notify(`The page opens files of up to ${MOST_MEGABYTES} MB. The command takes larger ones.`);
      return;
    }
    // Unlike `File.text`, this reads UTF-16 too.
    const reader = new FileReader();
    reader.onload = () => this.read(pasted(String(reader.result), chosen.name), "replaced");
    reader.onerror = () => report(reader.error);
    reader.readAsText(chosen);
  }
}
