// Opens the built page in Chromium. Every visit also checks that no script fails and no request leaves the page's folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch } from "../tools/browser.js";
import { serve } from "../tools/server.js";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve(0, false)])));
after(async () => {
  await browser.close();
  server.close();
});

export const SCREEN = readFileSync(new URL("../../../examples/screen.txt", import.meta.url), "utf8");
export const PHONE = { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true };

/** Opens a link as a visitor who has never been here. */
export async function open(t, fragment, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", serviceWorkers: "block", ...options });
  context.setDefaultTimeout(40_000);
  const faults = [];
  context.on("request", (request) => {
    if (!request.url().startsWith(server.url) && !request.url().startsWith("blob:")) faults.push(request.url());
  });
  context.on("weberror", (error) => faults.push(error.error()));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  // A test presses faster than a person, so each event is made to come a second after the last, and is no double tap.
  await context.addInitScript(() => {
    let time = 0;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => (time += 1000), configurable: true });
  });
  const page = await context.newPage();
  await options.prepare?.(page);
  await page.goto(server.url + fragment);
  return page;
}

export function visit(name, fragment, steps, options) {
  test(name, async (t) => steps(await open(t, fragment, options), t));
}

export function link(fields) {
  return `#${new URLSearchParams(fields)}`;
}

/** Waits until an element's text holds `expected`, and says what it held if it never does. */
export async function sees(page, selector, expected) {
  try {
    await page.locator(selector).filter({ hasText: expected }).first().waitFor();
  } catch {
    assert.fail(`${selector} should have ${expected}, but has ${await page.locator(selector).allTextContents()}`);
  }
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function score(page, name) {
  return page.getByRole("toolbar", { name: "Score", exact: true }).getByRole("button", { name }).click();
}

/** Follows a link, with no new load of the page. */
export function go(page, fragment) {
  return page.evaluate((hash) => (location.hash = hash), fragment);
}

export function hasLink(page, fragment) {
  return page.waitForURL((url) => url.hash === fragment);
}

/** Waits for the proven best guess, and returns it. */
export async function proven(page, words) {
  await sees(page, "#left-title", words);
  await sees(page, ".advice .badge", "Proven best");
  return page.locator(".best button").textContent();
}
