// Starts the user's own Chromium, and asks the page's engine directly.

import { readdirSync } from "node:fs";
import { chromium } from "playwright-core";
import { findProgram, PAGE } from "./paths.js";

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  // Playwright turns background networking off. The resolver rule also makes every host name fail.
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}

/**
 * Sends requests in turn to one new worker, as the page would, but with no opening book.
 * @param {import("playwright-core").Page} page Open at the page's address.
 * @param {object[]} requests
 * @returns {Promise<{ value?: any, fault?: string, milliseconds: number }[]>}
 */
export function askEngine(page, requests) {
  const [wasm = "", script = ""] = ["engine-", "worker-"].map((stem) =>
    readdirSync(PAGE).find((name) => name.startsWith(stem)),
  );
  return page.evaluate(
    async ({ wasm, script, requests }) => {
      const module = await WebAssembly.compileStreaming(fetch(wasm));
      const [worker, signal] = [new Worker(script), URL.createObjectURL(new Blob([" "]))];
      const replies = [];
      for (const request of requests) {
        const started = performance.now();
        worker.postMessage({ module, mebibytes: 1024, request: JSON.stringify(request), book: "", signal });
        const reply = await new Promise((resolve) => {
          worker.onmessage = ({ data }) =>
            data.progress ?? resolve(data.crash ? { fault: data.crash } : JSON.parse(data.reply));
        });
        replies.push({ ...reply, milliseconds: performance.now() - started });
      }
      worker.terminate();
      return replies;
    },
    { wasm, script, requests },
  );
}
