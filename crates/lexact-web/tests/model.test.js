// The transitions of the page's model, and what it stores. Nothing here needs a browser or the engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { source } from "./source.js";

const files = ["model", "memory", "state", "link", "storage", "question", "colours"].map((name) => `state/${name}`);
const page = await source(...files, "ui/doubles");
const { fresh, fromFragment, next, NO_DRAFT, NO_MEMORY, start, toFragment } = page;

const TODAY = "2026-3-1";
const HOME = { kind: "home" };
const visit = (at, memory = NO_MEMORY, day = TODAY) => start(memory, day, at);
const bookmark = (game, memory) => visit({ kind: "game", game }, memory);
const linked = (game, fields, memory) => visit({ kind: "link", state: { ...fresh(game), ...fields } }, memory);
/** An action may be a function of the model that it meets. */
const after = (model, ...actions) =>
  actions.reduce((model, action) => next(model, typeof action === "function" ? action(model) : action), model);

const add = (clue) => (model) => ({ type: "add", clue, after: model.state.clue });
const type = (typed) => ({ type: "draft", draft: { typed } });
const strike = (word) => ({ type: "strike", word });
const configure = (settings, goesOn = true, logged) => ({ type: "configure", settings, goesOn, logged });
const backTo = ({ state, undo }) => ({ type: "arrive", at: { kind: "history", state, undo } });
const [UNDO, RESTART, RESET] = ["undo", "restart", "reset"].map((type) => ({ type }));
const pastOf = ({ state, memory }) => page.setupOf(state, memory).answers;

const WITH_LIST = after(bookmark("wordle"), configure({ words: "light might", mode: "hard" }, false)).memory;

test("the bare address is the daily game, and a link without a game is Wordle", async () => {
  assert.equal(visit(HOME).state.game, "daily");
  assert.equal((await fromFragment("#v=1&clue=crane:bbbbb")).game, "wordle");
});

test("a bookmark opens the saved settings, and any other link its own", () => {
  assert.ok(page.namesGameOnly("#v=1&game=wordle") && !page.namesGameOnly("#v=1&game=wordle&clue=crane:bbbbb"));
  const { words, mode } = bookmark("wordle", WITH_LIST).state;
  assert.deepEqual([words, mode], ["light might", "hard"]);
  assert.equal(linked("wordle", { clue: ["crane:bbbbb"] }, WITH_LIST).state.words, "");
});

test("Apply saves what was changed, and never what a link brought", () => {
  const applied = (fields, changes) => {
    const model = linked("wordle", fields, WITH_LIST);
    return after(model, configure({ ...page.settingsOf(model.state), ...changes })).memory.saved.wordle;
  };
  const own = WITH_LIST.saved.wordle;
  assert.deepEqual(applied({ clue: ["crane:bbbbb"] }, {}), own);
  assert.deepEqual(applied({ words: "one two" }, { cap: "4" }), { ...own, cap: "4" });
  assert.deepEqual(applied({ length: "4" }, { length: "6" }), own);
  assert.deepEqual(applied({ words: "one two" }, { words: "" }), own);
  assert.deepEqual(applied({ length: "3" }, { words: "one two" }), { ...own, words: "one two", length: "3" });
  assert.deepEqual(applied(own, { words: "" }), { ...own, words: "" });
});

test("Undo takes back each kind of move, the last one first", () => {
  const moves = [
    add("crane:bbbbb"),
    strike("bugle"),
    add("paste:bgbbb"),
    { type: "correct", at: 0, clue: "crane:ybbbb" },
    { type: "dud", word: "bulge" },
    RESET,
    { type: "restore", word: "bugle" },
    { type: "remove", at: 0 },
    { type: "replay", clues: ["audio:bbbbb"] },
    RESTART,
  ];
  const models = moves.reduce((models, move) => [...models, after(models.at(-1), move)], [visit(HOME)]);
  let model = models.pop();
  for (const earlier of models.reverse()) {
    assert.notDeepEqual(model.state, earlier.state);
    model = after(model, UNDO);
    assert.deepEqual(model.state, earlier.state);
  }
  assert.equal(page.undone(model), undefined);
  assert.deepEqual(model.memory.saved.daily.without, []);
});

test("a game from a link is undone from its end, and keeps its struck words", () => {
  const model = linked("fallout", { clue: ["a:1", "b:1"], dud: ["1:c"], reset: ["2"], without: ["d"] });
  const left = (...actions) =>
    ["clue", "dud", "reset", "without"].flatMap((key) => after(model, ...actions).state[key]);
  assert.deepEqual(left(UNDO), ["a:1", "b:1", "1:c", "d"]);
  assert.deepEqual(left(UNDO, UNDO), ["a:1", "1:c", "d"]);
  assert.deepEqual(left(UNDO, UNDO, UNDO), ["a:1", "d"]);
  assert.deepEqual(left(UNDO, UNDO, UNDO, UNDO, UNDO), ["d"]);
  assert.deepEqual(left({ type: "remove", at: 0 }), ["b:1", "0:c", "1", "d"]);
});

test("Back restores the record for Undo, and takes back a strike for later games too", () => {
  const first = after(visit(HOME), add("crane:bbbbb"), { type: "correct", at: 0, clue: "crane:ybbbb" });
  const back = after(first, strike("bugle"), backTo(first));
  assert.deepEqual(after(back, UNDO).state.clue, ["crane:bbbbb"]);
  assert.deepEqual(after(back, RESTART).state.without, []);
});

test("a clue that was entered for an earlier position is dropped", () => {
  const model = visit(HOME);
  const twice = add("crane:bbbbb")(model);
  assert.deepEqual(after(model, twice, twice).state.clue, ["crane:bbbbb"]);
  assert.deepEqual(after(model, { type: "open", game: "jotto" }, twice).state.clue, []);
});

test("a second press is dropped only if it is soon and in the same place", () => {
  const tap = { time: 0, place: [100, 100] };
  assert.ok(page.isDouble(tap, { time: 200, place: [108, 95] }) && page.isDouble({ time: 0 }, { time: 200 }));
  for (const other of [{ time: 600, place: [100, 100] }, { time: 200, place: [100, 150] }, { time: 200 }]) {
    assert.ok(!page.isDouble(tap, other));
  }
});

test("refused words stay for the next game and the next visit, and duds do not", () => {
  const model = after(visit(HOME), add("crane:bbbbb"), strike("bugle"), RESTART);
  assert.deepEqual(model.state.without, ["bugle"]);
  assert.deepEqual(visit(HOME, model.memory, "2026-3-2").state.without, ["bugle"]);
  assert.deepEqual(visit(HOME, after(model, { type: "restore", word: "bugle" }).memory).state.without, []);
  const terminal = after(linked("fallout", { words: "a b" }), { type: "dud", word: "a" }, RESTART);
  assert.deepEqual([terminal.state, terminal.memory.saved], [fresh("fallout"), {}]);
});

test("the draft goes with its position, and stays through all else", () => {
  const earlier = after(bookmark("wordle"), add("crane:bbbbb"));
  const model = after(earlier, add("moist:bbbbb"), type("bul"));
  const ends = [UNDO, RESTART, add("bulge:bbbbb"), strike("bulge"), { type: "remove", at: 0 }, backTo(earlier)];
  for (const action of [...ends, configure({ length: "6" }, false), configure({ exclude: "bulge" })]) {
    assert.equal(after(model, action).draft, NO_DRAFT);
  }
  const review = { type: "show", changes: { view: "review" } };
  const detours = [
    [review, backTo(model)],
    [{ type: "open", game: "jotto" }, type("x"), { type: "open", game: "wordle" }],
    [{ type: "open", game: "jotto" }, backTo(model)],
    [{ type: "correct", at: 0, clue: "crane:ybbbb" }],
    [configure({ mode: "hard" })],
  ];
  for (const actions of detours) assert.equal(after(model, ...actions).draft.typed, "bul");
});

test("an edited list keeps its clues, and a new one starts afresh", () => {
  const fields = { words: "old", cap: "5", length: "6", minimize: "worst", clue: ["a:1", "b:2"], dud: ["2:c"] };
  const model = linked("fallout", fields);
  assert.deepEqual(after(model, configure({ words: "edited" })).state, { ...model.state, words: "edited" });
  const { clue, dud } = after(model, configure({ words: "later screen" }, true, ["a"])).state;
  assert.deepEqual([clue, dud], [["b:2"], ["1:c"]]);

  const clean = { ...fresh("fallout"), words: "new", minimize: "worst" };
  assert.deepEqual(after(model, configure({ words: "new" }, false)).state, clean);
  assert.deepEqual(after(model, RESTART, configure({ words: "new" }, false)).state, clean);
  assert.deepEqual(after(model, configure({ words: "new", cap: "3" }, false)).state, { ...clean, cap: "3" });
});

test("a strategy outlasts other views and games", () => {
  const strategy = { question: "q", file: "f" };
  const actions = [{ type: "strategy", strategy }, { type: "show", changes: { view: "" } }, RESTART];
  assert.deepEqual(after(visit(HOME), ...actions, { type: "open", game: "jotto" }).strategies, [strategy]);
});

test("the answer of a finished daily game is a past answer for every game but its own", () => {
  const won = after(visit(HOME), add("crane:bbybg"), add("abide:ggggg"));
  assert.deepEqual(pastOf(won), []);
  assert.deepEqual(pastOf(after(won, RESTART)), ["abide"]);
  assert.deepEqual(pastOf(visit(HOME, won.memory)), ["abide"]);
  assert.deepEqual(pastOf(after(won, { type: "replay", clues: ["moist:ggggg"] }, RESTART)), ["abide", "moist"]);
  assert.deepEqual(pastOf(after(won, { type: "correct", at: 0, clue: "crane:bbbbg" }, RESTART)), ["abide"]);
  assert.deepEqual(pastOf(after(won, UNDO, RESTART)), []);
  assert.deepEqual(pastOf(after(won, UNDO, { type: "answer", word: "aside" }, RESTART)), ["aside"]);
  assert.deepEqual(pastOf(bookmark("quordle", won.memory)), []);
  assert.deepEqual(after(linked("daily", won.state), RESTART).memory.answers, []);
  assert.deepEqual(after(bookmark("wordle"), add("abide:ggggg")).memory.answers, []);
});

test("an unfinished game is resumed on the same day only", () => {
  const { memory } = after(visit(HOME), add("crane:bbybg"));
  assert.deepEqual(visit(HOME, memory).state.clue, ["crane:bbybg"]);
  assert.deepEqual(bookmark("daily", memory).state.clue, ["crane:bbybg"]);
  assert.deepEqual(after(bookmark("jotto", memory), { type: "open", game: "daily" }).state.clue, ["crane:bbybg"]);
  assert.deepEqual(visit(HOME, memory, "2026-3-2").state.clue, []);
  assert.deepEqual(visit(HOME, after(visit(HOME, memory), RESTART).memory).state.clue, []);
});

test("no two pegs have one colour", () => {
  assert.equal(page.repainted("", 4, 0, "white"), "white,blue,green,yellow");
  assert.equal(page.repainted("", 4, 0, "green"), "green,blue,red,yellow");
  assert.equal(page.repainted("green,blue,red,yellow", 4, 0, "red"), "");
  assert.deepEqual(page.colourNames("blue,blue,mauve").slice(0, 3), ["blue", "red", "green"]);
});

function storageOf(entries) {
  const items = new Map(Object.entries(entries));
  const [getItem, setItem, removeItem] = [items.get, items.set, items.delete].map((method) => method.bind(items));
  return { items, getItem, setItem, removeItem };
}

/** Entries of version 1, as users have them. Add to these, and never change one. */
const STORED = {
  "lexact:wordle": "#v=1&game=wordle&mode=hard&words=light+might",
  "lexact:daily": "#v=1&game=daily&without=bugle",
  "lexact:daily:unfinished": '{"v":1,"day":"2026-3-1","link":"#v=1&game=daily&without=bugle&clue=crane:bbybg"}',
  "lexact:past": '{"v":1,"list":"cigar\\nrebut","answers":[{"word":"abide","clues":"abide:ggggg"}]}',
};

test("what earlier visits stored is read, and written the same way", async () => {
  const memory = await page.load(() => storageOf(STORED));
  const model = visit(HOME, memory);
  assert.deepEqual([model.state.clue, memory.past, pastOf(model)], [["crane:bbybg"], "cigar\nrebut", ["abide"]]);
  assert.deepEqual(memory.saved.wordle, WITH_LIST.saved.wordle);
  const copy = storageOf({});
  await page.store(copy, NO_MEMORY, memory);
  assert.deepEqual(Object.fromEntries(copy.items), STORED);
});

test("a damaged entry costs only itself, and is not written over unasked", async () => {
  const storage = storageOf({ ...STORED, "lexact:past": '{"v":2}', "lexact:daily:unfinished": "{" });
  const memory = await page.load(() => storage);
  assert.deepEqual([memory.past, memory.unfinished, memory.saved.wordle.words], ["", {}, "light might"]);
  await page.store(storage, memory, after(visit(HOME, memory), add("crane:bbbbb")).memory);
  assert.equal(storage.getItem("lexact:past"), '{"v":2}');
  assert.deepEqual(await page.load(() => assert.fail("storage is off")), NO_MEMORY);
});

test("after any actions, the link and the storage give back the model", async () => {
  let seed = 15;
  const choose = (items) => items[(seed = (seed * 48271) % 0x7fffffff) % items.length];
  const word = () => choose(["crane", "4*7=28", "a&b+c", "νερό"]);
  const makers = [
    () => add(`${word()}:${choose(["bbybg", "ggggg", "1,0", "bbbbb//ggggg"])}`),
    () => ({ type: choose(["strike", "dud", "restore", "answer"]), word: word() }),
    () => ({ type: choose(["correct", "remove"]), at: choose([-1, 0, 1, 9]), clue: `${word()}:ybbbb` }),
    () => choose([UNDO, RESTART, RESET, type(word())]),
    () => ({ type: "open", game: choose(["daily", "fallout", "quordle"]) }),
    () =>
      configure(
        { [choose(["words", "cap", "language"])]: choose(["", "4", "light\n".repeat(50)]) },
        choose([true, false]),
      ),
  ];
  const storage = storageOf({});
  const plain = (value) => JSON.parse(JSON.stringify(value));
  let model = visit(HOME);
  for (let step = 0; step < 300; step++) {
    const [before, copy] = [model, plain(model)];
    model = after(before, choose(makers)());
    assert.deepEqual(plain(before), copy);
    assert.deepEqual(await fromFragment(await toFragment(model.state)), model.state);
    await page.store(storage, before.memory, model.memory);
    assert.deepEqual(await page.load(() => storage), plain(model.memory));
  }
});
