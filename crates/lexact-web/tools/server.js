// Serves the built page on this machine alone, as a static host would: compressed, and under a sub-path.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { PAGE } from "./paths.js";

const FOLDER = "/lexact/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * The files are read once, at the start.
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(port) {
  const files = new Map(readdirSync(PAGE).map((name) => [FOLDER + name, readFileSync(join(PAGE, name))]));
  const packed = new Map([...files].map(([path, bytes]) => [path, gzipSync(bytes)]));
  const server = createServer((request, response) => {
    const asked = request.url?.split("?")[0] ?? "";
    const path = asked === FOLDER ? `${FOLDER}index.html` : asked;
    if (asked === "/" || `${asked}/` === FOLDER) return response.writeHead(302, { Location: FOLDER }).end();
    if (!files.has(path)) return response.writeHead(404).end("Not found\n");
    const packs = request.headers["accept-encoding"]?.includes("gzip");
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "text/plain; charset=utf-8");
    if (packs) response.setHeader("Content-Encoding", "gzip");
    return response.end((packs ? packed : files).get(path));
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${FOLDER}`, close: () => server.close().closeAllConnections() };
}
