// The main flows in Chromium with a touch screen, in Firefox and in WebKit. Each browser is one player's, who comes
// back, so the tests of a browser run in order and share its storage.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../tools/server.js";
import { lexact } from "../tools/native.js";
import { BROWSERS, newTab } from "./tabs.js";

for (const browser of BROWSERS) {
  describe(browser, () => {
    let tab, server;
    before(async () => {
      server = await serve(0, false);
      tab = await newTab(browser);
    });
    after(() => Promise.all([server.close(), tab?.close()]));

    /** Waits until `work`, run in the page, gives a text that matches. */
    async function until(work, argument, pattern) {
      let text;
      for (const end = Date.now() + 90_000; Date.now() < end; await sleep(60)) {
        text = await tab.evaluate(work, argument).catch(String);
        if (pattern.test(text)) return;
      }
      assert.match(text, pattern);
    }
    const textOf = (selector) => Array.from(document.querySelectorAll(selector), (node) => node.textContent).join("|");
    const sees = (selector, pattern) => until(textOf, selector, pattern);
    const go = (fragment) => tab.evaluate((hash) => void (location.hash = hash), fragment);
    /** A whole new visit. The query makes sure that the page is loaded again. */
    const visit = (name) => tab.open(`${server.url}?${name}`);
    const enter = async (text) => {
      await tab.press(".draft input");
      await tab.type(text);
    };

    test("a daily game is played, corrected, won and remembered", async () => {
      await visit("first");
      await sees(".best .word", /^\w{5}$/);
      await enter("crane");
      await sees(".next-row", /crane/);
      for (const place of [3, 5]) await tab.press(`.next-row .tile:nth-child(${place})`);
      await tab.press(".draft .primary");
      await sees("#board-title", /Guess 2 of 6/);
      await tab.press(".rows .tile:nth-child(5)");
      await until(() => location.hash, null, /^#v=1&game=daily&clue=crane:bbybg$/);
      await sees(".candidates .chip", /^\w{5} \d+\.\d%/);
      await tab.evaluate(() => history.back());
      await until(() => document.querySelector(".rows .tile:last-child").dataset.colour, null, /y/);
      await tab.press(".rows .tile:nth-child(5)");
      await until(() => localStorage.getItem("lexact:daily:unfinished"), null, /crane:bbybg/);

      await visit("later");
      await sees("#board-title", /Guess 2 of 6/);
      await enter("abide1122334455\n");
      await sees(".ending", /Solved in 2 guesses.*abide now counts as a past answer/);
      await until(() => localStorage.getItem("lexact:past"), null, /abide/);
    });

    test("a long list travels in the link, and its search can be stopped", async () => {
      await go(
        `#${new URLSearchParams({ game: "match", view: "strategy", words: lexact(["generate", "--count", "400"]) })}`,
      );
      await sees(".bounds", /Lower bound/);
      await tab.press(".searching button");
      await sees(".summary", /Not proven.*finds 400 of 400 secrets/);
      await until(() => location.hash, null, /words\.z=/);
    });

    test("Mastermind's scores are pressed, and the deletion game is played", async () => {
      await go("#game=mastermind&length=3&colors=3");
      await sees(".advice .badge", /Proven best/);
      await sees(".scores", /left/);
      await tab.press(".scores button:first-child");
      await sees("#left-title", /1 code left/);
      await go("#game=delete&word=bad");
      await sees(".winning", /b/);
      await tab.press(".winning");
      await sees(".outlook", /You won/);
    });

    test("the page works offline, and takes an update only when it is whole", async () => {
      const builds = () => caches.keys().then((names) => `${names.length} ${!!navigator.serviceWorker.controller}`);
      await until(builds, null, /1 true/);
      /** Resolves to the state that the new service worker ends in. */
      const update = async () => {
        const registration = await navigator.serviceWorker.ready;
        const found = new Promise((resolve) => (registration.onupdatefound = () => resolve(registration.installing)));
        await registration.update();
        const worker = registration.installing ?? (await found);
        while (!["activated", "redundant"].includes(worker.state)) await new Promise((go) => setTimeout(go, 50));
        return worker.state;
      };
      // The next build has its script under a new name, and a new title.
      const { files } = server;
      const script = [...files.keys()].find((name) => /^page-.*js$/.test(name));
      const rewrite = (name, edit) =>
        files.set(name, Buffer.from(edit(`${files.get(name)}`.replaceAll(script, "next.js"))));
      rewrite("index.html", (text) => text.replace('<html lang="en"', '<html lang="en-GB"'));
      rewrite("offline.js", (text) => text.replace(/"[\w+/]{43}="/, '"next"'));
      files.set("next.js", Buffer.from("// cut short"));
      assert.equal(await tab.evaluate(update), "redundant");
      await visit("half");
      await sees(".about", /with 1 past answer/);
      assert.equal(await tab.evaluate(() => document.documentElement.lang), "en");

      files.set("next.js", files.get(script));
      rewrite("offline.js", (text) => `${text}\n`);
      await tab.evaluate(() => navigator.serviceWorker.ready.then((it) => it.update()).then(() => null, String));
      await until(builds, null, /2 true/);
      await until(
        async () => `${await navigator.serviceWorker.ready.then((it) => it.installing ?? it.waiting)}`,
        null,
        /null/,
      );
      server.close();
      await visit("offline");
      assert.equal(await tab.evaluate(() => document.documentElement.lang), "en-GB");
      await sees(".about", /with 1 past answer/);
      await go("#game=bulls");
      await sees(".advice", /Proven best.*0123/);
    });
  });
}
