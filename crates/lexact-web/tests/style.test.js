// Every feature of the built style sheet, against MDN's data for the oldest browsers that the manual names.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { parse, walk } from "css-tree";
import { OLDEST_BROWSERS } from "../tools/oldest.js";
import { PAGE, ROOT } from "../tools/paths.js";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** A browser that ignores one of these still shows a page that works. */
const OPTIONAL = ["scrollbar-gutter", "scrollbar-width", "forced-color-adjust", "text-size-adjust", "resize", "cursor"];

/** Each feature that a style sheet uses, by name, with its data. */
function features(sheet) {
  const found = new Map();
  const note = (name, data) => data?.__compat && found.set(name, data.__compat.support);
  walk(parse(sheet), function (node) {
    const { type, name, property, unit } = node;
    const owner = (property ?? this.declaration?.property)?.replace(/^-webkit-/, "");
    if (OPTIONAL.includes(owner)) return;
    if (type === "Declaration" && !property.startsWith("--")) {
      assert.ok(css.properties[owner], `${property} is no property`);
      note(owner, css.properties[owner]);
    }
    if (type === "Identifier") note(`${owner}: ${name}`, css.properties[owner]?.[name]);
    if (type === "Operator" && owner === "content") note("content: alt text", css.properties.content.alt_text);
    if (type === "Function") note(`${name}()`, css.types[name] ?? css.types.color[name] ?? css.types.gradient[name]);
    if (type === "Dimension" && unit.startsWith("cq")) note(unit, css.types.length.container_query_length_units);
    if (type === "Dimension") note(unit, css.types.length[unit]);
    if (type.startsWith("Pseudo")) note(`:${name}`, css.selectors[name]);
    if (type === "NestingSelector") note("&", css.selectors.nesting);
    if (type === "Atrule") note(`@${name}`, css["at-rules"][name]);
    if (type === "Feature") note(`(${name})`, css["at-rules"].media[name]);
    if (type === "FeatureRange") note("a range in a query", css["at-rules"].media.range_syntax);
  });
  return found;
}

function tooNew(sheet) {
  const browsers = Object.entries({ ...OLDEST_BROWSERS, safari_ios: OLDEST_BROWSERS.safari });
  return [...features(sheet)].flatMap(([name, support]) => {
    const has = ([browser, oldest]) =>
      [support[browser]].flat().some(({ version_added: added, version_removed: removed, prefix, flags }) => {
        const isThen = added && parseFloat(added.replace("≤", "")) <= oldest && !(parseFloat(removed) <= oldest);
        return isThen && !flags && (!prefix || sheet.includes(prefix + name));
      });
    return browsers.filter((browser) => !has(browser)).map(([browser]) => `${name} in ${browser}`);
  });
}

test("the style sheet uses nothing that the oldest browsers lack", () => {
  const sheet = readFileSync(
    join(
      PAGE,
      readdirSync(PAGE).find((name) => name.endsWith(".css")),
    ),
    "utf8",
  );
  assert.deepEqual(tooNew(sheet), []);
  assert.ok(tooNew('a::before { content: "✓" / "" }').includes("content: alt text in firefox"));
  assert.ok(tooNew("a { color: light-dark(red, blue) }").includes("light-dark() in safari"));
});

test("the manual names those browsers", () => {
  const { chrome, firefox, safari } = OLDEST_BROWSERS;
  const manual = readFileSync(join(ROOT, "docs/page.md"), "utf8");
  assert.ok(manual.includes(`Chrome ${chrome}, Firefox ${firefox}, Safari ${safari}`));
});
