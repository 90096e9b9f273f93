import { chromium } from "playwright-core";
import { findOnPath } from "../../scripts/run.mjs";

/**
 * Chromium's headless shell takes less CPU than the whole browser. Playwright drives only its own
 * build of Firefox. Neither browser may look up a host.
 */
export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: findOnPath("chromium-headless-shell"),
      args: [
        "--disable-background-networking",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    }),
  Firefox: async () =>
    (await import("puppeteer-core")).launch({
      browser: "firefox",
      executablePath: findOnPath("firefox-esr"),
      extraPrefsFirefox: { "network.dns.disabled": true },
      timeout: 120_000,
    }),
};

/** Opens a page, and returns the text of the element that `selector` comes to match. */
export async function readFrom(browser, url, selector) {
  const page = await browser.newPage();
  try {
    page.setDefaultTimeout(90_000);
    await page.goto(url);
    await page.waitForSelector(selector);
    return await page.$eval(selector, (element) => element.textContent);
  } finally {
    await page.close();
  }
}
