// The daily game and its kin, and the places where the page must not claim too much.

import assert from "node:assert/strict";
import { solveNatively } from "../tools/native.js";
import { go, hasLink, link, press, proven, sees, visit } from "./visit.js";

const RHYMES = "fight light might night right sight tight films forms mines";

const chances = (page) => page.locator(".candidates .chip").allTextContents();

visit(
  "past answers are pasted, become unlikely, and stay out of the link",
  "#game=daily&clue=light:bgggg",
  async (page) => {
    await sees(page, ".claim", /most wins within 6 guesses.*odds/);
    const [word, chance] = (await chances(page))[0].split(" ");
    await press(page, "Settings");
    await page.getByLabel("Past answers", { exact: true }).fill(`date,answer\n2026-01-01,${word}\n2026-01-02,cigar`);
    await press(page, "Apply");
    await sees(page, ".about", "with 2 past answers");
    const later = (await chances(page)).find((text) => text.startsWith(word)).split(" ")[1];
    assert.ok(parseFloat(later.replace("<", "")) < parseFloat(chance) / 2, `${chance}, then ${later}`);
    await hasLink(page, "#v=1&game=daily&clue=light:bgggg");

    await press(page, "Settings");
    await page
      .getByLabel("Past answers", { exact: true })
      .fill("day,mine,real\n1,crane,cigar\n2,moist,rebut\n3,slate,sissy");
    await press(page, "Apply");
    await sees(page, "dialog [role=alert]", /several columns.*Column or key/);
    await page.getByLabel("Column or key").fill("real");
    await press(page, "Apply");
    await sees(page, ".about", "with 3 past answers");
  },
);

visit(
  "share text is taken and given",
  link({ words: "light might night" }),
  async (page) => {
    await page.getByLabel("Your guess", { exact: true }).evaluate((input, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, "Wordle 1,234 2/6\n\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩");
    await press(page, "Review it");
    await sees(page, "[role=alert]", "a word for each of its 2 rows");
    await page.getByLabel("Your guesses").fill("light night");
    await press(page, "Review it");
    await press(page, "Copy share text");
    await sees(page, ".share-text button", "Copied");
    const shared = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(shared, /2\/6.*\n⬛🟩🟩🟩🟩.*\n🟩🟩🟩🟩🟩/);
    assert.doesNotMatch(shared, /ight/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("Dordle is played on two boards", link({ game: "dordle", words: "light might bound found" }), async (page) => {
  await sees(page, "#board-title", "Guess 1 of 7");
  await page.getByLabel("Your guess", { exact: true }).fill("light");
  for (const tile of await page.getByRole("toolbar", { name: "on board 1" }).getByRole("button").all())
    await tile.dblclick();
  await press(page, "Add guess");
  await sees(page, ".panel h3", "Board 1, solved");
  await sees(page, "#left-title2", "Board 2: 2 words left");
  await sees(page, ".advice", /Proven best.ound/);
  await page.getByLabel("Your guess", { exact: true }).fill("found /ggggg");
  await page.keyboard.press("Enter");
  await sees(page, ".ending", "Solved in 2 guesses.");
  await page.waitForURL(/clue=light:ggggg\/bbbbb&clue=found:\/ggggg$/);
  await sees(page, ".review", "Your 2 guesses");
  await sees(page, ".share-text", /2\/7.*🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛.*⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩/s);

  await go(page, "#game=quordle&clue=crane:bbybg/gbbbb/bybbb/bbbyy&clue=moist:bbbby/bgbbb/bbybb/bbbbb");
  await sees(page, "#board-title", "Guess 3 of 9");
  await sees(page, ".best .word", /^\w{5}$/);
  await sees(page, ".candidates", /\d%/);
});

visit(
  "nothing is certain while other words fit, and an unknown word is no dead end",
  link({ words: "light bound", guesses: "might", clue: "bound:bbbbb" }),
  async (page) => {
    await proven(page, "1 word left");
    await sees(page, ".others", /1 rarer word also fits.*might/);
    assert.doesNotMatch(await page.locator("main").textContent(), /100%/);
    await page.keyboard.type("light22334455\n");
    await proven(page, "1 word left");
    await sees(page, ".best", "might");
    await page.keyboard.type("might22334455\n");
    await sees(page, "[role=alert]", /No known word fits.*_ i g h t/s);
    await page.keyboard.type("tight1122334455\n");
    await sees(page, ".ending", "Solved in 4 guesses.");
    await sees(page, ".review", "Your 4 guesses");
  },
);

visit(
  "a proof names its aim and mode, and a case's own limit counts",
  link({ words: "light might", mode: "hard", minimize: "worst" }),
  async (page) => {
    await sees(page, ".claim", "fewest guesses in the worst case, in hard mode");
    const list = JSON.stringify(["aaaaaa", "bbbbbb", "cccccc", "dddddd"]);
    for (const [at, words] of [`words = ${list}, allowedGuesses = 2`, `"aaaaaa"\n${list}\n3`].entries()) {
      await go(page, link({ game: "match", words }));
      await sees(page, "#board-title", `Guess 1 of ${at + 2}`);
      await sees(page, ".advice", new RegExp(`chance to win${[50, 75][at]}.0%.*most wins`));
    }
  },
);

visit("an equation that is too long is refused", "#game=nerdle&length=6", async (page) => {
  await sees(page, "#board-title", "Guess 1");
  await page.getByLabel("Your guess", { exact: true }).pressSequentially("4*7=281\n");
  await sees(page, "[role=alert]", "A guess has 6");
  await hasLink(page, "#v=1&game=nerdle&length=6");
});

visit("a list is read in its own encoding and language, with an account", link({ words: "one two" }), async (page) => {
  await press(page, "Settings");
  const buffer = Buffer.from("señal\nsoñar\nsonar\nárbol\nÁrbol\n", "latin1");
  await page
    .getByLabel("Open a file of possible secrets")
    .setInputFiles({ name: "es.txt", mimeType: "text/plain", buffer });
  await sees(page, "dialog [role=alert]", /not UTF-8.*Encoding of files/);
  await page.getByLabel("Encoding of files").selectOption("windows-1252");
  await page.waitForFunction(() => document.querySelector("textarea").value.includes("soñar"));
  await page.getByRole("combobox", { name: "Language" }).selectOption("Spanish");
  await page.getByLabel("Ignore accents").check();
  await press(page, "Apply");
  await sees(page, ".candidates", /señal.*sonar.*soñar/);
  await sees(page, "main > .note", /4 words of 5 letters; skipped 1/);

  await go(page, link({ language: "cy", words: "llan chwa mab" }));
  await sees(page, "#left-title", "3 words left");
  await page.keyboard.type("llan");
  await sees(page, ".draft .hint", "gives these colours");
  await page.keyboard.type("11\n");
  await page.waitForURL(/clue=llan:gbb$/);
  await page.locator(".rows .tile").first().waitFor();
  assert.deepEqual(await page.locator(".rows .tile").allTextContents(), ["ll", "a", "n"]);

  await go(page, link({ words: "ijs dag" }));
  await press(page, "Settings");
  await page.getByLabel("Possible secrets", { exact: true }).fill("blijft\nstoel\ntafel");
  await press(page, "Apply");
  await sees(page, "dialog [role=alert]", "“Own letters” names letters of two signs");
  await page.getByLabel("Own letters", { exact: true }).fill("ij");
  await press(page, "Apply");
  await sees(page, "#left-title", "3 words left");
  await page.getByLabel("Your guess", { exact: true }).fill("blijft ggggg");
  await page.keyboard.press("Enter");
  await sees(page, ".ending", "Solved in 1 guess.");
  await go(page, link({ tiles: "jamo", words: "가을 구름 마음" }));
  await sees(page, ".next-row", /^[ㄱ-ㅣ]{5}$/);
});

visit(
  "an opening of several words is priced as the command prices it",
  link({ words: RHYMES, view: "strategy", first: "light forms" }),
  async (page) => {
    const { total } = solveNatively({ game: "wordle", words: RHYMES, first: "light,forms" });
    await sees(page, ".summary", new RegExp(`Proven for this opening.*in ${total} guesses.*opening with light,forms`));
  },
);
