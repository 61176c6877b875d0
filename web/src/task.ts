/** Work that may take any time, with its progress and the buttons that cancel it and try again. */

import { element, make, messageOf } from "./dom.js";
import { Cancelled, type Engine, Latest } from "./engine.js";
import type { Calls } from "./protocol.js";
import { sentence } from "./words.js";

/** Calls the library, and says meanwhile what it is doing, such as "Counting". */
export type Ask = <Name extends keyof Calls>(
  activity: string,
  name: Name,
  request: Parameters<Calls[Name]>[0],
) => Promise<ReturnType<Calls[Name]>>;

export class Task {
  private readonly latest = new Latest();
  private readonly progress = make("span", "progress");
  private readonly action = make("button", "");
  private readonly root: HTMLElement;

  constructor(
    id: string,
    private readonly engine: Engine,
  ) {
    this.root = element(id);
    this.root.append(this.progress, this.action);
    this.show("done", "");
  }

  /** Runs `work` in place of any earlier work. `onStop` is told if it does not finish. */
  async run(work: (ask: Ask) => Promise<void>, onStop?: () => void): Promise<void> {
    this.stop();
    const isLatest = this.latest.begin();
    let current = "";
    const ask: Ask = async (activity, name, request) => {
      current = activity;
      this.show("busy", `${activity}…`);
      this.action.onclick = () => this.engine.cancel();
      const reply = await this.engine.call(name, request);
      if (!isLatest()) throw new Cancelled();
      return reply;
    };
    try {
      await work(ask);
      if (isLatest()) this.show("done", "");
    } catch (error) {
      if (!isLatest()) return;
      const isCancelled = error instanceof Cancelled;
      const why = isCancelled ? "was cancelled" : `stopped: ${messageOf(error)}`;
      this.show(isCancelled ? "cancelled" : "failed", sentence(`${current} ${why}`));
      this.action.onclick = () => this.run(work, onStop);
      onStop?.();
    }
  }

  stop(): void {
    this.latest.begin();
    this.engine.cancel();
    this.show("done", "");
  }

  private show(status: "busy" | "cancelled" | "failed" | "done", message: string): void {
    this.root.dataset.status = status;
    this.root.hidden = status === "done";
    this.progress.textContent = message;
    this.action.textContent = status === "busy" ? "Cancel" : "Try again";
  }
}
