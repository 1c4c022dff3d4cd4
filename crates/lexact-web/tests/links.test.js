import assert from "node:assert/strict";
import { deflateRawSync } from "node:zlib";
import { go, link, sees, visit } from "./visit.js";

const pack = (text) => deflateRawSync(text).toString("base64url");

/** Links of version 1, as users have them. Add to these, and never change one. */
const VERSION_1 = [
  ["#v=1&game=wordle&without=bugle&clue=crane:bbybg&clue=paste:bgbbg", "main", /Guess 3 of 6.*guild.*15 words left/],
  ["#v=1&game=wordle&mode=hard&length=4&cap=8&clue=tear:bbbg", "main", /Guess 2 of 8/],
  [
    "#v=1&game=wordle&words.z=y8lMzyhRyAWTeWCyGEQCAA&guesses=mines&exclude=light&later=1",
    ".about",
    /3 secrets and 5 words/,
  ],
  ["#v=1&game=wordle&accents=fold&weights=read&words=caf%C3%A9+9%0Acake+1", ".advice", /caf[eé].*1\.100/],
  ["#v=1&game=nerdle&length=6&clue=4*7%3D28:bbbgbb", "main", /Guess 2 of 6.*equations? left/],
  ["#v=1&game=match&words=acckzz+ccbazz+eiowzz+abcczz&clue=abcczz:4", ".best", /acckzz/],
  [
    "#v=1&game=mastermind&view=strategy&first=112&length=3&colors=4&minimize=worst&step=1,0",
    "#explorer-title",
    /Guess 2/,
  ],
  ["#v=1&game=bulls&view=review&colors=5&clue=0123:1,2&clue=0234:4,0", ".review", /Your 2 guesses/],
  ["#v=1&game=fallout&words=cat+cot+dog+dig&clue=cat:0&dud=1:dig&reset=1", "main", /Guess 2 of 5.*1 word left/],
  ["#v=1&game=dordle&words=cat+cot+dog&clue=cat:ggg/gbg", ".advice", /cot/],
  ["#v=1&game=wordle&language=cy&key=2&words=mab,llan%0Amam,chwa", ".candidates", /chwa.*llan/],
  ["#v=1&game=mastermind&length=2&palette=black,white", ".palette", /black.*white.*red/],
  ["#v=1&game=delete&word=banana&engine=none&hints=off&move=2&move=0", ".deletion", /aana.*first player.*Choose/],
];

visit("links of version 1 keep their meaning", "#game=fallout", async (page) => {
  for (const [fragment, selector, text] of VERSION_1) {
    await go(page, fragment);
    await sees(page, selector, text);
  }
});

visit("a bad link gets a message that names the cause", "#game=fallout", async (page) => {
  const faults = [
    ["#v=2&game=wordle", "for a later version"],
    ["#game=chess", "“chess”, which is no game"],
    ["#game=constructor", "“constructor”, which is no game"],
    [`#words.z=${pack("light might night sight").slice(0, 9)}`, "cut short"],
    ["#clue=crane:bbqbg", "is not a colour"],
    [`#words.z=${pack("a".repeat(17 << 20))}`, "too large"],
    ["#length=3", "words of 4 to 11 letters, not 3; use “Possible secrets”"],
    ["#cap=-1", "must be a whole number"],
    ["#mode=easy", "no mode called “easy”"],
    ["#game=mastermind&length=9&colors=30", "more than 2000000 codes"],
    ["#game=delete&word=banana&move=9", "no place 9"],
    [`#game=delete&word=${"ba".repeat(101)}`, "200 letters at most"],
  ];
  for (const [fragment, text] of faults) {
    await go(page, fragment);
    await sees(page, "[role=alert]", text);
  }
});

visit("markup in a link or a list stays text", "#game=fallout", async (page) => {
  const markup = "<u>x</u>";
  const cases = [
    { game: markup },
    { words: `<u>a</u> ${markup}` },
    { clue: `${markup}:b` },
    { game: "fallout", words: "one two", dud: markup },
    { view: "strategy", first: markup },
    { game: "delete", word: "cba", move: markup },
  ];
  for (const fields of cases) {
    await page.goto(page.url().split("#")[0] + link(fields));
    await page.reload();
    await sees(page, "[role=alert]", markup);
    assert.equal(await page.locator("u").count(), 0);
  }
});

visit("words in any alphabet can be played", link({ words: "μήλο γάλα νερό ψωμί" }), async (page) => {
  await page.getByLabel("Your guess").fill("ΝΕΡΌ");
  await page.keyboard.press("Enter");
  await sees(page, ".rows .tiles", "νερό");
  await sees(page, "#left-title", "3 words left");
});
