// Imports modules of the page into Node.js, for the tests that need no browser.

import { join } from "node:path";
import { build } from "esbuild";
import { WEB } from "../tools/paths.js";

/** All that these files of `page` export. */
export async function source(...paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const stdin = { contents, resolveDir: join(WEB, "page") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
