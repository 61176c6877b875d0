/** Runs the library off the page's thread. It imports nothing by name, as it runs from a blob. */

import type { Engine } from "./gridwit.js";
import type { Reply, Setup } from "./protocol.js";

let engine: Promise<Engine> | undefined;

async function start({ module, bindings }: Setup): Promise<Engine> {
  const library: typeof import("./gridwit.js") = await import(bindings);
  await library.default({ module_or_path: module });
  return new library.Engine();
}

async function answer(request: unknown): Promise<Reply> {
  try {
    return JSON.parse((await engine)?.call(JSON.stringify(request)) ?? "");
  } catch (error) {
    return { crash: String(error) };
  }
}

self.addEventListener("message", async ({ data }) => {
  if (engine === undefined) engine = start(data);
  else self.postMessage(await answer(data));
});
