// axe-core's rules, contrast among them, and that everything fits, on each kind of screen.

import assert from "node:assert/strict";
import axe from "axe-core";
import { go, PHONE, press, sees, visit } from "./visit.js";

const LIST = "words=light+might+night+sight+mines";
/** A link, and what shows once it has settled. */
const SCREENS = [
  ["#clue=crane:bbybg&clue=paste:bgbbg", ".runners", "guild"],
  ["#clue=crane:bbybg&clue=crane:gbybg", "[role=alert]", "fits"],
  [`#${LIST}&view=review&clue=light:bgggg&clue=might:ggggg`, ".turns", "better"],
  [`#${LIST}&view=strategy&first=light&step=bgggg`, ".explorer", "Guess 2"],
  ["#game=daily&without=might&clue=light:bgggg", ".runners", "yes"],
  [`#game=quordle&${LIST}&clue=light:bgggg/ggggg/bgggg/bgbbb`, ".advice", "Proven"],
  ["#game=mastermind&length=5&colors=8&clue=11223:1,1&clue=45678:1,2&clue=87651:0,3&clue=46812:2,1", ".runners", "yes"],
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
  assert.deepEqual(await page.evaluate(misfits, page.viewportSize().width), [], name);
}

/** Each text that sticks out of its card or the screen, and each number that is broken across lines. */
function misfits(width) {
  const found = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    if (text.parentElement.closest(".unseen, .if-room, .examples, select, textarea")) continue;
    const edge = text.parentElement.closest(".card, dialog")?.getBoundingClientRect().right ?? width;
    for (const { 0: piece, index } of text.data.matchAll(/\d[\d,.]*\d%?|[^\s\d]+|\d/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + piece.length);
      const lines = new Set(Array.from(range.getClientRects(), ({ top }) => top));
      if (range.getBoundingClientRect().right > edge) found.push(`${piece} sticks out`);
      if (/^\d/.test(piece) && lines.size > 1) found.push(`${piece} is broken`);
    }
  }
  return found;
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
        await go(page, fragment);
        await sees(page, selector, text);
        await audit(page, fragment);
      }
    },
    options,
  );
}

const LAST_ATTEMPT = "#game=fallout&words=aaa+bbb+ccc+ddd+eee&clue=aaa:0&clue=bbb:0&clue=ccc:0";

visit(
  "Fallout's last attempt is warned of on a phone's first screen",
  LAST_ATTEMPT,
  async (page) => {
    const { y, height } = await page.getByRole("alert").filter({ hasText: "Last attempt" }).boundingBox();
    assert.ok(y + height <= PHONE.viewport.height);
  },
  PHONE,
);
