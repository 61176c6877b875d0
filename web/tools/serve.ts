/** Serves the files of `dist` to this machine alone. Any static server would do as well. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { DIST } from "./paths.js";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** `PLAYGROUND` names another folder, such as one that is about to be released. */
const FOLDER = process.env.PLAYGROUND ?? DIST;

/** Port 0 takes any free port. */
export async function serve(port: number): Promise<{ server: Server; address: string }> {
  const server = createServer((request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    if (readdirSync(FOLDER).includes(name)) {
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" });
      response.end(readFileSync(join(FOLDER, name)));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
