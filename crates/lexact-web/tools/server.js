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
  ".png": "image/png",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/**
 * The files are read once, at the start. A test may then change `files`, which holds them by name.
 * @param {number} port 0 for any that is free.
 * @param {boolean} [compresses]
 * @returns {Promise<{ url: string, files: Map<string, Buffer>, close: () => void }>}
 */
export async function serve(port, compresses = true) {
  const files = new Map(readdirSync(PAGE).map((name) => [name, readFileSync(join(PAGE, name))]));
  const packed = new Map([...files.values()].map((bytes) => [bytes, compresses ? gzipSync(bytes) : undefined]));
  const server = createServer((request, response) => {
    const asked = request.url?.split("?")[0] ?? "";
    const name = asked.slice(FOLDER.length) || "index.html";
    const bytes = asked.startsWith(FOLDER) ? files.get(name) : undefined;
    if (asked === "/" || `${asked}/` === FOLDER) return response.writeHead(302, { Location: FOLDER }).end();
    if (!bytes) return response.writeHead(404).end("Not found\n");
    const gzip = request.headers["accept-encoding"]?.includes("gzip") ? packed.get(bytes) : undefined;
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "text/plain; charset=utf-8");
    if (gzip) response.setHeader("Content-Encoding", "gzip");
    return response.end(gzip ?? bytes);
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${FOLDER}`, files, close: () => server.close().closeAllConnections() };
}
