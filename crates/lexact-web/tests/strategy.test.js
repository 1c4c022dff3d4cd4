import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lexact } from "../tools/native.js";
import { go, hasLink, link, press, sees, visit } from "./visit.js";

/** A puzzle whose proof would take hours, and whose first strategy takes a moment. */
const ENDLESS = { game: "match", words: lexact(["generate", "--count", "400", "--seed", "1"]) };

async function download(page, format) {
  await page.getByLabel("Format").selectOption(format);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return file.path();
}

visit("the explorer walks, finds, downloads and opens a strategy", "#view=strategy", async (page) => {
  await sees(page, ".summary", /Proven best.*slane.*7,049 guesses/);
  await page.locator("button.branch").first().click();
  await hasLink(page, "#v=1&game=wordle&view=strategy&step=bbbbb");
  await page.reload();
  await sees(page, "#explorer-title", "Guess 2");
  await page.getByLabel("Show the way to a secret").fill("mummy");
  await press(page, "Find");
  await sees(page, "#explorer-title", "is mummy");
  await page.locator(".trail button").first().click();
  await sees(page, "#explorer-title", "Guess 1 is slane, with 2,080 words left");

  const file = await download(page, "paths");
  const { valid, total } = JSON.parse(lexact(["check", "wordle", file, "--json"]));
  assert.deepEqual([valid, total], [true, 7049]);
  assert.match(readFileSync(await download(page, "svg"), "utf8"), /<svg/);

  await page.getByLabel("First guess").fill("crane");
  await press(page, "Solve");
  await sees(page, ".summary", /Proven for this opening.*crane.*7,057 guesses.*opening with crane/);
  await page.getByLabel("Open and check a strategy").setInputFiles(file);
  await sees(page, ".summary", /Not proven.*slane.*From your file/);
  const buffer = Buffer.from(readFileSync(file, "utf8").replace(/.*mummy\n/, ""));
  await page.getByLabel("Open and check a strategy").setInputFiles({ name: "short", mimeType: "text/plain", buffer });
  await sees(page, "[role=alert]", /no valid strategy.*mummy/);

  // Neither the bad file nor another view costs the strategy.
  await press(page, "Play");
  await press(page, "Strategy");
  await sees(page, ".summary", /slane.*From your file/);
  const json = await download(page, "json");
  await go(page, "#game=mastermind&length=2&view=strategy");
  await sees(page, ".summary", "36 secrets");
  await page.getByLabel("Open and check a strategy").setInputFiles(json);
  await sees(page, "[role=alert]", "for another puzzle: wordle with 2080 secrets of length 5, and this is mastermind");
});

visit(
  "the book's unproven strategy shows at once, and Stop always leaves one",
  "#game=jotto&view=strategy",
  async (page) => {
    await sees(page, ".summary", /Not proven.*From the opening book.*Search on/);
    await go(page, "#game=mastermind&length=5&colors=8&view=strategy");
    await press(page, "Stop");
    await sees(page, ".summary", /Not proven.*finds 32,768 of 32,768/);
    await go(page, "#game=mastermind&length=5&colors=8&cap=6&view=strategy");
    await press(page, "Stop");
    await sees(page, ".summary", /Not proven.*of 32,768 secrets.*its best attempt/);
  },
);

visit(
  "a long search shows its bounds, leaves the page alive, and stops with a strategy",
  link({ ...ENDLESS, view: "strategy" }),
  async (page) => {
    assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
    await sees(page, ".bounds", /Lower bound: \d\.\d{3}/);
    await press(page, "Edit list");
    await page.keyboard.press("Escape");
    await press(page, "Stop");
    await sees(page, ".summary", /Not proven.*finds 400 of 400 secrets.*Best so far/);
    const [, upper, lower] = /so far: ([\d.]+) .* bound: (\d+\.\d+)/.exec(await page.locator(".summary").textContent());
    assert.ok(1 < Number(lower) && Number(lower) < Number(upper));
    const report = lexact(["check", "match", await download(page, "json"), "--words", "-", "--json"], ENDLESS.words);
    assert.equal((JSON.parse(report).total / 400).toFixed(3), upper);
  },
);

visit("advice can be stopped, searched on, and overtaken by a move", link(ENDLESS), async (page) => {
  await press(page, "Stop");
  await sees(page, ".advice", /Best guess so far.*Not proven.*would save at most \d\.\d{3} guesses/);
  await press(page, "Search until proven");
  await sees(page, ".searching:has(.spinner) .bounds", /Best so far: .* Lower bound/);
  await page.getByLabel("Your guess").fill(`${ENDLESS.words.slice(0, 6)} 1`);
  await page.keyboard.press("Enter");
  await sees(page, "#board-title", "Guess 2");
  await sees(page, ".advice .badge", "Proven best");
});

visit("a cap that no strategy meets is said so", "#game=mastermind&view=strategy&length=3&cap=2", async (page) => {
  await sees(page, "[role=alert]", "No strategy finds every secret within 2 guesses.");
});
