// One tab of each browser, behind the few calls that the main flows need.
//
// Playwright can drive only a Firefox or a WebKit that it built itself. So it drives Chromium, Puppeteer drives Firefox,
// and Selenium drives WebKit, through WebKitGTK's own driver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder, By, Key } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { launch } from "../tools/browser.js";
import { findProgram } from "../tools/paths.js";

const PHONE = { width: 320, height: 568 };

/** Playwright and Puppeteer agree on these calls. Every press is a touch. */
async function touchTab(browser, options) {
  try {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(60_000);
    return {
      open: (url) => page.goto(url),
      evaluate: (work, argument) => page.evaluate(work, argument),
      press: (selector) => page.tap(selector),
      type: (text) => page.keyboard.type(text),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

async function webkitTab() {
  const stdio = ["ignore", "pipe", "ignore"];
  const display = spawn(findProgram("XVFB", ["Xvfb"]), ["-displayfd", "1", "-nolisten", "tcp"], { stdio });
  process.on("exit", () => display.kill());
  const [number] = await once(display.stdout, "data");
  const service = new DriverService.Builder(findProgram("WEBKIT_DRIVER", ["WebKitWebDriver"]))
    .setEnvironment({ ...process.env, DISPLAY: `:${String(number).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" })
    .setHostname("127.0.0.1")
    .build();
  const stop = () => service.kill().finally(() => display.kill());
  try {
    const builder = new Builder().disableEnvironmentOverrides().usingServer(await service.start());
    const driver = await builder.withCapabilities({ browserName: "MiniBrowser" }).build();
    return {
      open: (url) => driver.get(url),
      evaluate: (work, argument) => driver.executeScript(work, argument),
      press: (selector) => driver.findElement(By.css(selector)).click(),
      type: (text) => driver.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform(),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

const TABS = {
  chromium: async () => touchTab(await launch(), { viewport: PHONE, isMobile: true, hasTouch: true }),
  firefox: async () => {
    const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
    // No host name resolves, so the browser's own background requests go nowhere.
    const extraPrefsFirefox = { "network.dns.disabled": true, "dom.w3c_touch_events.enabled": 1 };
    const options = { executablePath, extraPrefsFirefox, defaultViewport: PHONE, timeout: 90_000 };
    return touchTab(await puppeteer.launch({ browser: "firefox", ...options }));
  },
  webkit: webkitTab,
};

/** The browsers that `BROWSERS` names, or else all. */
export const BROWSERS = process.env.BROWSERS?.split(",") ?? Object.keys(TABS);

export function newTab(browser) {
  return TABS[browser]();
}
