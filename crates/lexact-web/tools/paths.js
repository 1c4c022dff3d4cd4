// The folders that the tools and tests use.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WEB, "../..");
export const PAGE = join(ROOT, "target/page");
/** Other people's lists, which may be absent. */
export const DATA = process.env.LEXACT_DATA ?? join(ROOT, "../shared/data");
