// axe-core's rules, contrast among them, and no sideways scrolling, on each kind of screen.

import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, press, sees, visit } from "./visit.js";

const LIST = "words=light+might+night+sight+mines";
/** A link, and what shows once it has settled. */
const SCREENS = [
  ["#clue=crane:bbybg&clue=paste:bgbbg", ".runners", "bulge"],
  ["#clue=crane:bbybg&clue=crane:gbybg", "[role=alert]", "fits"],
  [`#${LIST}&view=review&clue=light:bgggg&clue=might:ggggg`, ".turns", "better"],
  [`#${LIST}&view=strategy&first=light&step=bgggg`, ".explorer", "Guess 2"],
  ["#game=fallout", ".paste", "Start"],
  [
    "#game=fallout&words=extraordinarily+characteristics+recommendations+instrumentation&without=characteristics",
    ".scores",
    "solved",
  ],
  ["#game=mastermind&length=2&colors=10&clue=12:0,0&clue=34:0,0&clue=56:0,0", ".runners", "yes"],
  ["#game=nerdle&length=6&clue=4*7%3D28:bbbgbb", ".runners", "yes"],
  ["#game=delete&word=mississippi&engine=none&move=2", ".outlook", "letter wins"],
];

async function audit(page, name) {
  // axe takes a game's link that has scrolled out of a phone's view for a skip link.
  const options = { resultTypes: ["violations"], rules: { "skip-link": { enabled: false } } };
  const { violations } = await page.evaluate((options) => globalThis.axe.run(options), options);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(faults, [], name);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} is ${width} pixels wide`);
}

for (const [name, options] of [
  ["a light desktop", { colorScheme: "light" }],
  ["a dark phone", { colorScheme: "dark", ...PHONE }],
]) {
  visit(
    `every screen is accessible on ${name}`,
    `#${LIST}`,
    async (page) => {
      await page.evaluate(axe.source);
      await press(page, "Settings");
      await audit(page, "the settings");
      await press(page, "Cancel");
      for (const [fragment, selector, text] of SCREENS) {
        await page.evaluate((hash) => (location.hash = hash), fragment);
        await sees(page, selector, text);
        await audit(page, fragment);
      }
    },
    options,
  );
}
