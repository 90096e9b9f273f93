// The console from a static folder: what it loads, and the store that it keeps in the browser.

import { test } from "vitest";
import { createGroup } from "./steps/groups.ts";
import { goTo, press, titled } from "./steps/page.ts";
import { expect, openBrowser } from "./support/console.ts";
import { hostStatically } from "./support/hosts.ts";
import { expectSoundLooks } from "./support/looks.ts";
import { watchFiles } from "./support/weight.ts";

test("the database loads on demand, serves one tab at a time, and can be erased", async () => {
  const browser = await openBrowser((await hostStatically()).url);
  const { page, context, url, visit } = browser;
  const files = watchFiles(browser);
  const tour = page.getByRole("button", { name: /^Start/ });
  await visit("/");
  await expect(tour).toBeVisible();
  await page.waitForLoadState("networkidle");
  expect(files.gzippedBytes(), files.names()).toBeLessThanOrEqual(250_000);
  for (const [name, emptiness] of [
    ["Revocation", "No groups yet"],
    ["Devices", "Devices need a group to join"],
  ]) {
    await goTo(page, name);
    await expect(page.getByText(emptiness)).toBeVisible();
  }
  expect(files.names()).not.toMatch(/worker|sqlite/);
  await createGroup(page, { name: "sensors" });
  expect(files.names()).toMatch(/sqlite3.*\.wasm/);
  expect(files.names()).not.toMatch(/bls12-381/);

  const second = await context.newPage();
  await second.goto(`${url}#/groups`);
  await expect(titled(second, "The demo is open in another tab")).toBeVisible();
  await expectSoundLooks(second, "second-tab");
  await second.getByRole("link", { name: "Verify a signature meanwhile" }).click();
  await expect(titled(second, "Verify")).toBeVisible();
  await second.goBack();
  await page.close();
  await expect(second.getByRole("link", { name: "sensors" })).toBeVisible();

  await press(second, "Erase data");
  await press(second, "Erase everything");
  await expect(second.getByRole("button", { name: /^Start/ })).toBeVisible();
  await createGroup(second, { name: "sensors", scheme: "daa" });
});

test("says why it cannot run, and that a page did not load", async () => {
  const { page, context, visit, allow } = await openBrowser((await hostStatically()).url);
  allow(/ERR_FAILED|Failed to fetch|Unable to preload CSS/);
  await context.route(/verify-page|authority\.worker/, (route) => route.abort());
  await visit("/verify");
  await expect(page.getByRole("alert")).toContainText("This page did not load");
  await visit("/audit");
  await expect(page.getByRole("alert")).toContainText("A background worker failed");
  await context.unrouteAll();
  await press(page, "Try again");
  await expect(page.getByText("Nothing has happened yet")).toBeVisible();

  await context.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
  });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("does not let the demo store anything");

  // The check of looks can fail.
  await page.locator("main").evaluate((main) => main.append(document.createElement("button")));
  await expect(expectSoundLooks(page, "planted")).rejects.toThrow("button-name");
});
