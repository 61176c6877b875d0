/** Runs the library off the page's thread. The first message is the compiled module. */

import init, { Engine } from "./gridwit.js";
import type { Reply } from "./protocol.js";

let engine: Promise<Engine> | undefined;

async function answer(request: unknown): Promise<Reply> {
  try {
    return JSON.parse((await engine)?.call(JSON.stringify(request)) ?? "");
  } catch (error) {
    return { crash: String(error) };
  }
}

self.addEventListener("message", async ({ data }) => {
  if (engine === undefined) {
    engine = init({ module_or_path: data }).then(() => new Engine());
  } else {
    self.postMessage(await answer(data));
  }
});
