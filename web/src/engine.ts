/** The page's line to a worker. Work is cancelled by ending the worker, which is always prompt. */

import type { Calls, Reply, Setup } from "./protocol.js";

export class Cancelled extends Error {}

/** All that a worker needs, in memory, so that one can be started while offline. */
export interface Program extends Setup {
  worker: string;
}

export async function loadProgram(): Promise<Program> {
  const bytes = async (name: string) => {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(`${name} is missing`);
    return response.arrayBuffer();
  };
  const script = async (name: string) =>
    URL.createObjectURL(new Blob([await bytes(name)], { type: "text/javascript" }));
  const [module, bindings, worker] = await Promise.all([
    bytes("gridwit_bg.wasm").then((code) => WebAssembly.compile(code)),
    script("gridwit.js"),
    script("worker.js"),
  ]);
  return { module, bindings, worker };
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export class Engine {
  private worker: Worker | undefined;
  /** A worker replies in the order in which it was asked. */
  private pending: Pending[] = [];

  constructor(private readonly program: Program) {}

  call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
  ): Promise<ReturnType<Calls[Name]>> {
    this.worker ??= this.start();
    this.worker.postMessage({ [name]: request });
    return new Promise((resolve, reject) => this.pending.push({ resolve, reject }));
  }

  /** Rejects the unanswered calls with `Cancelled`. */
  cancel(): void {
    if (this.pending.length > 0) this.stop(new Cancelled());
  }

  private start(): Worker {
    const worker = new Worker(this.program.worker, { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => {
      if (worker === this.worker) this.stop(new Error("the solver could not be started"));
    };
    worker.postMessage(this.program);
    return worker;
  }

  private receive(reply: Reply): void {
    if ("crash" in reply) {
      this.stop(new Error(`the solver ran out of memory or met a bug (${reply.crash})`));
    } else if ("refusal" in reply) {
      this.pending.shift()?.reject(new Error(reply.refusal));
    } else {
      this.pending.shift()?.resolve(reply.value);
    }
  }

  private stop(reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.pending.splice(0)) call.reject(reason);
  }
}

/** Tells the latest of several overlapping jobs from those that it has made stale. */
export class Latest {
  private current = 0;

  /** Starts a job, and gives a test of whether it is still the latest. */
  begin(): () => boolean {
    const job = ++this.current;
    return () => job === this.current;
  }
}
