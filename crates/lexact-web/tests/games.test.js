import assert from "node:assert/strict";
import { hasLink, press, proven, SCREEN, score, sees, visit } from "./visit.js";

visit("Fallout: a pasted screen brings its log, and scores are clicked", "#game=delete", async (page) => {
  await page.getByRole("link", { name: "Fallout" }).click();
  await page.getByLabel("The terminal’s screen").fill(SCREEN);
  await press(page, "Start");
  assert.equal(await proven(page, "5 words left"), "harbor");
  await sees(page, "#board-title", "Guess 2 of 4");
  await page.locator(".candidates").getByRole("button", { name: "burned" }).click();
  await sees(page, ".draft .hint", "burned");
  await press(page, "Removed as a dud? Strike it out");
  await proven(page, "4 words left");
  await page.getByLabel("Your guess").fill("harbor");
  await sees(page, ".draft .hint", "harbor");
  await score(page, "likeness 4");
  assert.equal(await proven(page, "1 word left"), "carbon");
  await page.keyboard.press("6");
  await sees(page, ".ending", "Solved in 3 guesses.");

  // The game waits while another is played.
  await page.getByRole("link", { name: "Wordle", exact: true }).click();
  await proven(page, "2,080 words left");
  await page.getByRole("link", { name: "Fallout" }).click();
  await sees(page, ".ending", "Solved in 3 guesses.");
});

visit("LeetCode 843: the judge's own text is read", "#game=match", async (page) => {
  await page.getByLabel("The words").fill('words = ["acckzz","ccbazz","eiowzz","abcczz"]');
  await press(page, "Start");
  await proven(page, "4 words left");
  await page.getByLabel("Your guess").fill("aaaaaa");
  await sees(page, "[role=alert]", "is not in your list");
  await page.getByLabel("Your guess").fill("abcczz");
  await sees(page, ".draft .hint", "abcczz");
  await score(page, "matches 4");
  assert.equal(await proven(page, "1 word left"), "acckzz");
  await press(page, "New list");
  await press(page, "Fill in an example");
  await page.waitForFunction(() => document.querySelector("textarea").value !== "");
  await press(page, "Start");
  await sees(page, "#left-title", "100 words left");
});

visit("Mastermind: pegs are clicked, and the advice finds the code", "#game=mastermind", async (page) => {
  for (const peg of "1122")
    await page.getByRole("toolbar", { name: "Pegs" }).getByRole("button", { name: peg }).click();
  await sees(page, ".draft .hint", "1122");
  await score(page, "black 1, white 0");
  await hasLink(page, "#v=1&game=mastermind&clue=1122:1,0");
  assert.equal(await proven(page, "256 codes left"), "1334");
  await sees(page, ".draft .hint", "1334");
  await score(page, "black 1, white 3");
  assert.equal(await proven(page, "1 code left"), "4133");
  await sees(page, ".draft .hint", "4133");
  await score(page, "black 4, white 0");
  await sees(page, ".ending", "Solved in 3 guesses.");

  await press(page, "Play again");
  await press(page, "Settings");
  await page.getByLabel("Peg 1").selectOption("white");
  await press(page, "Apply");
  await sees(page, ".palette", /1\s*white2\s*blue/);
  await page.getByLabel("Your guess").fill("wwbg 1,0");
  await page.keyboard.press("Enter");
  await page.locator(".rows").getByRole("img", { name: "white, white, blue, green" }).waitFor();
});

visit("Nerdle, Bulls and Cows and Jotto open from their books, and take a typed clue", "#game=delete", async (page) => {
  const games = [
    ["Nerdle", "54-36=18", "48-32=16 y....g..", "48-32%3D16:ybbbbgbb"],
    ["Bulls and Cows", "0123", "0123 1,1", "0123:1,1"],
    ["Jotto", "parse", "crane=2", "crane:2"],
  ];
  for (const [name, opener, typed, clue] of games) {
    await page.getByRole("link", { name }).click();
    await sees(page, ".best", opener);
    await page.getByLabel("Your guess").fill(typed);
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.hash.endsWith(`&clue=${clue}`));
    await sees(page, "#board-title", "Guess 2");
  }
});

visit("the deletion game: winning letters win against the engine, and others lose", "#game=delete", async (page) => {
  await page.getByLabel("A word, or numbers").fill("banana");
  await page.keyboard.press("Enter");
  await sees(page, ".outlook", "Deleting a starred letter wins");
  const labels = await page.locator(".winning").evaluateAll((all) => all.map((letter) => letter.ariaLabel));
  assert.deepEqual(labels, ["Delete n, letter 3, which wins", "Delete n, letter 5, which wins"]);
  for (const move of [1, 3, 5]) {
    await sees(page, "#deletion-title", `Move ${move}`);
    await page.locator(".winning").first().click();
    await sees(page, ".rules", "Delete one letter a turn");
  }
  await sees(page, ".outlook", "You won.");

  await press(page, "Restart");
  await press(page, "Delete b, letter 1");
  await sees(page, ".outlook", "No letter wins against best play.");
  await press(page, "Undo");
  await hasLink(page, "#v=1&game=delete&word=banana");
  await page.getByLabel("Opponent").selectOption("first");
  await page.getByLabel("A word, or numbers").fill("10, 9, 11");
  await press(page, "Start");
  await sees(page, ".outlook", "The engine won.");
  await page.getByLabel("A word, or numbers").fill("abc");
  await page.keyboard.press("Enter");
  await sees(page, "[role=alert]", "already rises");
});

const NEAR_TIE =
  "40,37,55,0,50,10,18,46,44,43,14,41,17,36,48,11,22,19,35,34,33,27,7,30,29,26,16,5,45,52,47,13,24,23,32,25,54,21,20,51,42,12,2,15,53,9,39,8,6,31,38,28,49,4,3,1";

visit(
  "the deletion game: a word near a tie shows its search, which can be stopped",
  `#game=delete&word=${NEAR_TIE}`,
  async (page) => {
    await sees(page, ".searching", "positions searched");
    await press(page, "Stop");
    await sees(page, "[role=alert]", "Stopped before it was solved.");
  },
);
