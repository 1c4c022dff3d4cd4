import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lexact } from "../tools/native.js";
import { hasLink, link, open, PHONE, press, proven, sees, visit } from "./visit.js";

const next = (...args) => JSON.parse(lexact(["next", "wordle", "--json", "--time-limit", "0", ...args]));
const tile = (page, place) => page.locator(".next-row .tile").nth(place - 1);
const RHYMES = readFileSync(new URL("../../../examples/rhymes.txt", import.meta.url));

visit(
  "a game by touch gets the command's advice, runners-up and words",
  "#game=wordle",
  async (page) => {
    assert.equal(await proven(page, "2,080 words left"), "slane");
    await page.getByLabel("Your guess").fill("CRANE");
    for (const place of [3, 5, 5]) await tile(page, place).tap();
    await sees(page, ".draft .hint", "These colours leave 45 words.");
    await press(page, "Add guess");
    await hasLink(page, "#v=1&game=wordle&clue=crane:bbybg");

    const expected = next("crane=..y.g");
    assert.equal(await proven(page, "45 words left"), expected.guess);
    await page.locator(".runners").waitFor();
    const runners = expected.ranking.slice(1).map(({ guess }) => guess);
    assert.deepEqual(await page.locator(".runners .word").allTextContents(), runners);
    await press(page, "Show all");
    assert.deepEqual(await page.locator(".candidates .word").allTextContents(), expected.candidates);

    // The suggestion is on the board already, so its tiles can be tapped at once.
    await tile(page, 1).tap();
    assert.equal(await page.getByLabel("Your guess").inputValue(), expected.guess);
    await page.locator(".candidates").getByRole("button", { name: "abide" }).tap();
    await sees(page, ".next-row", "abide");
    for (const place of [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]) await tile(page, place).tap();
    await press(page, "Add guess");
    await sees(page, ".ending", "Solved in 2 guesses.");
    await press(page, "Undo");
    await sees(page, "#left-title", "45 words left");
  },
  PHONE,
);

visit("a game and its review by keyboard alone", "#game=wordle", async (page) => {
  await proven(page, "2,080 words left");
  await page.keyboard.type("slane355\n");
  await hasLink(page, "#v=1&game=wordle&clue=slane:bbybg");
  await sees(page, "#board-title", "Guess 2 of 6");
  await page.keyboard.type("abide");
  await page.keyboard.press("Shift+Tab");
  for (let place = 0; place < 5; place++) {
    for (const key of ["Space", "Space", "ArrowRight"]) await page.keyboard.press(key);
  }
  await page.keyboard.press("Enter");
  await sees(page, ".ending", "Solved in 2 guesses.");
  await sees(page, ".turns li:first-child", "A best guess");
  await page.keyboard.press("Enter");
  await sees(page, "#board-title", "Guess 1 of 6");
});

visit("a wrong colour is named, and a tap mends it", "#clue=crane:bbybg&clue=paste:bgbbb", async (page) => {
  await sees(page, "[role=alert]", "is the most likely to be mistyped");
  const last = page.getByRole("toolbar", { name: "Guess 2" }).getByRole("button").last();
  await last.click();
  await page.getByRole("button", { name: "Letter 5, e, elsewhere" }).click();
  assert.equal(await proven(page, "15 words left"), "bugle");
  await press(page, "Not accepted by the game? Strike it out");
  await sees(page, ".best", "guild");
  await page.goBack();
  await sees(page, ".best", "bugle");
  await press(page, "Remove guess 2, paste");
  await sees(page, "#left-title", "45 words left");
});

visit("hard mode changes the advice, warns, and is remembered", "#clue=crane:bbybg&clue=paste:bgbbg", async (page) => {
  await page.getByLabel("Hard mode").check();
  await sees(page, ".best", next("--hard", "crane=..y.g", "paste=.g..g").guess);
  await page.getByLabel("Your guess").fill("bugle");
  await sees(page, ".draft .note", "Hard mode forbids");
  await page.goto(page.url().replace(/#.*/, "?again#game=wordle"));
  assert.equal(await proven(page, "2,080 words left"), "salet");
});

visit("the user's own lists are checked, kept, and carried by the link", "#game=wordle", async (page, t) => {
  await press(page, "Settings");
  await page.getByLabel("Possible secrets", { exact: true }).fill("light\nmight\nnights");
  await press(page, "Apply");
  await sees(page, "dialog [role=alert]", /line 3: .nights. has 6 letters/);
  const buffer = Buffer.from(`\ufeff${RHYMES}`, "utf16le");
  await page
    .getByLabel("Open a file of possible secrets")
    .setInputFiles({ name: "list.txt", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => document.querySelector("textarea").value.includes("sight"));
  await page
    .getByLabel("Further guesses", { exact: true })
    .fill(lexact(["generate", "--count", "300", "--length", "5"]));
  await page.getByLabel("Excluded words", { exact: true }).fill("light");
  await press(page, "Apply");
  const best = await proven(page, "9 words left");
  await sees(page, ".about", "9 secrets and 310 words");

  await page.waitForURL(/guesses\.z=/);
  const friend = await open(t, new URL(page.url()).hash);
  assert.equal(await proven(friend, "9 words left"), best);
  await sees(friend, ".about", "9 secrets and 310 words");
  await page.goto(page.url().replace(/#.*/, "?again#game=wordle"));
  await sees(page, ".about", "9 secrets and 310 words");
});

visit("a finished game's review is the command's", link({ view: "review", words: RHYMES }), async (page) => {
  const guesses = ["light", "might", "night"];
  await page.getByLabel("Your guesses").fill(guesses.join(", "));
  await press(page, "Review it");
  await sees(page, ".review", "Your 3 guesses");
  const expected = JSON.parse(
    lexact(["review", "wordle", "--json", "--words", "-", "--secret", "night", ...guesses], RHYMES),
  );
  const figures = await page.locator(".review > .figures dd").allTextContents();
  const numbers = figures.map((text) => Number(text.replace("−", "-")));
  assert.deepEqual(
    numbers,
    [expected.par, expected.lost, -expected.luck].map((value) => Number(value.toFixed(2))),
  );
  await sees(page, ".turns li:first-child", `${expected.turns[0].best} was better`);
});
