// Nothing that the player entered is lost, and nothing stale is kept. model.test.js has each rule; these check that the
// controls reach them.

import assert from "node:assert/strict";
import { go, hasLink, link, press, proven, SCREEN, score, sees, visit } from "./visit.js";

const RHYMES = "light might night sight tight";
const guessField = (page) => page.getByLabel("Your guess", { exact: true });

async function setList(page, button, words) {
  await press(page, button);
  await page.getByLabel("Possible secrets", { exact: true }).fill(words);
  await press(page, "Apply");
  await page.locator("dialog").waitFor({ state: "detached" });
}

visit(
  "saved lists and refused words outlast bookmarks, links and new games",
  link({ words: "one two" }),
  async (page) => {
    await setList(page, "Settings", RHYMES);
    await guessField(page).fill("tight");
    await press(page, "Not accepted by the game? Strike it out");
    await sees(page, "#left-title", "4 words left");

    await go(page, link({ words: "red tan" }));
    await sees(page, "#left-title", "2 words left");
    await setList(page, "Settings", "red tan");
    await page.goto("about:blank");
    await page.goBack();
    await go(page, "#game=wordle");
    await sees(page, ".struck", "tight");
    await guessField(page).fill("light bgggg");
    await page.keyboard.press("Enter");
    await sees(page, "#left-title", "3 words left");

    await guessField(page).fill("mig");
    await setList(page, "Settings", `${RHYMES} fight`);
    await sees(page, "#left-title", "4 words left");
    assert.equal(await guessField(page).inputValue(), "");
    await setList(page, "Settings", "bound found hound light");
    await sees(page, "#board-title", "Guess 1 of 6");
  },
);

visit("a double Enter or a double tap acts once", link({ words: RHYMES }), async (page) => {
  // The page's clock stands still, so that two presses are a double however slow the machine is.
  const setTime = (time) =>
    page.evaluate((value) => Object.defineProperty(Event.prototype, "timeStamp", { value, configurable: true }), time);
  await setTime(0);
  await proven(page, "5 words left");
  await page.keyboard.type("light22334455\n");
  await proven(page, "4 words left");
  await page.keyboard.press("Enter");
  await page.keyboard.type("might22334455\n");
  await proven(page, "3 words left");
  await page.keyboard.type("night1122334455\n");
  await sees(page, ".ending", "Solved in 3 guesses.");
  await page.keyboard.press("Enter");

  const { x, y, width, height } = await page.getByRole("button", { name: "Remove guess 1" }).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await sees(page, ".ending", "Solved in 2 guesses.");
  await page.mouse.click(x + width / 2, y + height / 2);
  await setTime(1000);
  await press(page, "Undo");
  await sees(page, ".ending", "Solved in 3 guesses.");
});

visit(
  "Undo and Back each take back the last thing done",
  link({ words: RHYMES, clue: "light:bgggy" }),
  async (page) => {
    const start = `#v=1&game=wordle&words=${RHYMES.replaceAll(" ", "+")}`;
    await page.getByRole("toolbar", { name: "Guess 1" }).getByRole("button").last().click();
    await sees(page, "#left-title", "4 words left");
    await guessField(page).fill("tight");
    await press(page, "Not accepted by the game? Strike it out");
    await hasLink(page, `${start}&without=tight&clue=light:bgggg`);
    await page.reload();
    await press(page, "Undo");
    await hasLink(page, `${start}&clue=light:bgggg`);
    await press(page, "Undo");
    await hasLink(page, `${start}&clue=light:bgggy`);
    await page.goBack();
    await sees(page, "#left-title", "4 words left");
  },
);

visit("Fallout: scores are corrected, lists edited, tries reset and duds reviewed", "#game=fallout", async (page) => {
  await page.getByLabel("The terminal’s screen").fill(SCREEN.replace("0xF418", "OxF418"));
  await press(page, "Start");
  await proven(page, "5 words left");
  await guessField(page).fill("burned");
  await sees(page, ".draft .hint", "burned");
  await score(page, "likeness 3");
  await page.getByRole("button", { name: "Correct the score of guess 2" }).click();
  await page.getByRole("toolbar", { name: "Right score" }).getByRole("button", { name: "likeness 1" }).click();
  await sees(page, "#left-title", "3 words left");
  await setList(page, "Edit list", SCREEN.replace("CANYON", "CANNON"));
  await sees(page, "#board-title", "Guess 3 of 4");

  await press(page, "Tries reset");
  await sees(page, ".attempts", "4 attempts left");
  await guessField(page).fill("pardon");
  await sees(page, ".draft .hint", "pardon");
  await press(page, "Removed as a dud? Strike it out");
  await sees(page, "#left-title", "2 words left");
  await guessField(page).fill("carbon 6");
  await page.keyboard.press("Enter");
  // Each guess is judged on the words that were left at its time.
  await sees(page, ".turns", /10 words, then 5.*5 words, then 3.*2 words, solved/);

  await press(page, "Edit list");
  await page.getByLabel("Guesses allowed").fill("9");
  await page.getByLabel("Word length").fill("6");
  await press(page, "Apply");
  await sees(page, ".about", "11 guesses allowed");
  await press(page, "New list");
  await page.getByLabel("The terminal’s screen").fill("cat cot dog");
  await press(page, "Start");
  await sees(page, "#board-title", "Guess 1 of 4");
});

visit(
  "a failed download can be tried again",
  "#game=delete&word=bad",
  async (page) => {
    await sees(page, "[role=alert]", "could not be loaded");
    await go(page, link({ words: RHYMES }));
    await sees(page, "main:has(.bar) [role=alert]", "could not be loaded");
    await page.unroute("**/*.wasm");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
    await press(page, "Try again");
    await sees(page, "[role=status]", "Loading");
    release();
    await proven(page, "5 words left");
  },
  { prepare: (page) => page.route("**/*.wasm", (route) => route.fulfill({ status: 404 })) },
);
