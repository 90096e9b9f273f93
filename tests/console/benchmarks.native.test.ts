// The page's quick run. No test asserts a time.

import { test } from "vitest";
import figures from "../../device-sim/figures.json";
import { press, region } from "./steps/page.ts";
import { downloaded, expect, openBrowser, openConsole } from "./support/console.ts";
import { hostStatically } from "./support/hosts.ts";
import { expectSoundLooks } from "./support/looks.ts";
import { watchFiles } from "./support/weight.ts";

const outcome = (page) => region(page, "Run the benchmarks").getByRole("status");

test("by keyboard on a phone: a run, the SigRL, the exports and the firmware's figures", async () => {
  const phone = { viewport: { width: 375, height: 740 } };
  const browser = await openBrowser((await hostStatically()).url, phone);
  const { page } = browser;
  const { keyboard } = page;
  const files = watchFiles(browser);
  await browser.visit("/benchmarks");
  await expect(page.getByText("No figures yet")).toBeVisible();
  await page.getByLabel("Scheme").focus();
  expect(files.names()).not.toMatch(/worker|wasm/);
  for (const key of ["ArrowDown", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await expect(outcome(page)).toHaveText(
    /^Done: \d+ operations timed and checked(, \d skipped)?\.$/,
  );
  await expect(page.getByRole("button", { name: "Quick run" })).toBeFocused();
  const pairing = region(page, "Curve primitives").getByRole("listitem").last();
  await expect(pairing).toHaveText(/^Pairing.*FP256BN[\d.]+ [µm]?s±.*BLS12-381[\d.]+ [µm]?s±/);

  await keyboard.press("Tab");
  await keyboard.type("1,5 s");
  await expect(page.getByRole("alert")).toContainText("such as 250ms");
  await press(page, "10 s");
  await expect(page.getByRole("table", { name: "The longest SigRL" })).toContainText(/\d entries/);

  await page.getByLabel("Name of this device").fill("=1+1 phone");
  const json = await downloaded(page, () => press(page, "Export JSON"));
  expect(json.name).toMatch(/^anonattest-bench-[\dT-]+\.json$/);
  expect(JSON.parse(json.bytes)).toMatchObject({
    ...{ format: "anonattest-bench", version: 1, complete: true, sigRl: { delayMs: 10_000 } },
    device: { name: "=1+1 phone", description: expect.stringContaining("Chrome") },
  });
  const csv = await downloaded(page, () => press(page, "Export CSV"));
  expect(csv.bytes.toString()).toMatch(
    /\n"platform",,"rsa-2048-sign",.*"measured",.*"'=1\+1 phone"/,
  );
  await expectSoundLooks(page, "benchmarks");

  await page.getByRole("tab", { name: "This device" }).focus();
  for (const key of ["ArrowRight", "Enter"]) await keyboard.press(key);
  const { cores, scott } = figures;
  const onM4 = cores["cortex-m4"].operations["bls12-381"].pairing.instructions / 1e6;
  const onM4ByScott = scott.boards["cortex-m4"].seconds["bls12-381"].pairing;
  await expect(pairing).toContainText(`BLS12-381${Number(onM4.toPrecision(3))}Minstructions`);
  await expect(pairing).toContainText(`Scott, BLS12-381${onM4ByScott.toPrecision(3)} s`);
  await expectSoundLooks(page, "benchmarks-firmware");
  await page.getByLabel("Show").selectOption("Stack");
  for (const { name, operations } of Object.values(cores)) {
    await page.getByLabel("Core").selectOption(name);
    const bytes = operations.c1665.mul.stackBytes.toLocaleString("en");
    await expect(region(page, "Yardsticks")).toContainText(`C1665${bytes} bytes`);
  }
});

test("on a server, a run can be stopped, and goes on without WebCrypto", async () => {
  const { page, context, visit } = await openConsole("server");
  // As over plain HTTP.
  await context.route(/bench\.worker/, async (route) => {
    const response = await route.fetch();
    const body = `delete Crypto.prototype.subtle;${await response.text()}`;
    await route.fulfill({ response, body });
  });
  await visit("/benchmarks");
  await page.getByLabel("Curve").selectOption("FP256BN");
  await page.getByLabel("Scheme").selectOption("ECC-DAA");
  await press(page, "Full run");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(region(page, "ECC-DAA")).toBeVisible();
  await press(page, "Stop");
  await expect(outcome(page)).toContainText("Stopped");
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(region(page, "Export")).toBeVisible();

  await press(page, "Quick run");
  await expect(outcome(page)).toHaveText(/^Done: \d+ operations timed and checked, \d+ skipped\.$/);
  await expect(region(page, "WebCrypto")).toContainText("only on HTTPS or localhost");
  await expect(page.getByRole("tabpanel")).not.toContainText(/BLS12-381\d|EPID,/);

  await page.getByRole("link", { name: "Overview" }).click();
  await page.goBack();
  await expect(region(page, "Curve primitives")).toBeVisible();
});
