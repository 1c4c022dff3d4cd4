// `node serve.js PORT` serves the built page until it is interrupted.

import { serve } from "./server.js";

try {
  const { url } = await serve(Number(process.argv[2]));
  console.log(`The page is at ${url} (Ctrl-C ends the server).`);
} catch (error) {
  console.error(`The page cannot be served: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
