// The console over a server: signing in, the overview, the audit log, and a server that fails.

import { runFleet } from "@anonattest/client";
import { test } from "vitest";
import { ADMIN_TOKEN } from "../support/authority.ts";
import { downloaded, expect, openBrowser, signInTo } from "./support/console.ts";
import { hostOnServer } from "./support/hosts.ts";
import { expectSoundLooks } from "./support/looks.ts";
import { watchFiles } from "./support/weight.ts";

const MARKUP = '=1+1 <img src=x onerror="alert(1)"> "ü"';
const titleOf = (page) => page.getByRole("heading", { level: 1 });

async function withTraffic() {
  const server = await hostOnServer();
  const { client } = server;
  for (const [name, scheme] of [
    ["sensors", "epid"],
    ["locks", "daa"],
  ]) {
    await client.createGroup({ name, scheme });
    await runFleet({ client, name, devices: 2, attestations: 3 });
  }
  const [key] = (await client.issueKeys({ name: "sensors", count: 1 })).keys;
  await client.revokeKey({ name: "sensors", key, reason: MARKUP });
  const { id } = await client.createChallenge({ name: "locks" });
  await client.attest({ name: "locks", challenge: id, signature: new Uint8Array(3) });
  return server;
}

test("signs in by keyboard, stays signed in, and ends with the session", async () => {
  const server = await hostOnServer();
  const { id, token } = await server.client.createAccessToken({ label: MARKUP, role: "read-only" });
  const { page, context, visit, allow } = await openBrowser(`${server.url}/`);
  const signIn = async (typed) => {
    await expect(page.getByLabel("Access token")).toBeFocused();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(typed);
    await page.keyboard.press("Enter");
  };
  await visit("/audit");
  await expect(titleOf(page)).toHaveText("Sign in");
  allow(/status of 401/);
  await signIn("wrong");
  await expect(page.getByRole("alert")).toContainText("wrong, expired or void");
  await expectSoundLooks(page, "sign-in");
  await signIn(` ${token} `);
  await expect(titleOf(page)).toHaveText("Audit log");
  await expect(page.getByRole("banner")).toContainText(`${MARKUP}Read-only`);
  expect(JSON.stringify(await context.storageState())).not.toContain(token);

  await page.reload();
  await expect(page.getByRole("table")).toContainText("Signed in");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Skip to the page" })).toBeFocused();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { name: "Groups", level: 1 })).toBeFocused();

  const other = await context.newPage();
  await other.goto(`${server.url}/#/nowhere`);
  await expect(titleOf(other)).toHaveText("Page not found");
  await other.getByRole("button", { name: "Sign out" }).click();
  await expect(titleOf(page)).toHaveText("Sign in");
  await other.close();

  await visit(`/sign-in?token=${token}`);
  await expect(titleOf(page)).toHaveText("Overview");
  expect(page.url()).not.toContain(token);
  await server.client.voidAccessToken({ id });
  await visit("/audit");
  await expect(page.getByRole("status")).toHaveText("Your session has ended.");
});

test("the overview counts verdicts, in 250 kB with its chart and the sign-in", async () => {
  const server = await withTraffic();
  const browser = await openBrowser(`${server.url}/`);
  const { page, visit } = browser;
  const files = watchFiles(browser);
  await visit(`/sign-in?token=${ADMIN_TOKEN}`);
  const totals = page.getByRole("list", { name: "Totals by verdict" }).getByRole("listitem");
  await expect(totals).toHaveText(["Valid 6", "Malformed 1"]);
  await expect(page.getByRole("list", { name: "Attestations over time" })).toContainText("Valid");
  expect(files.gzippedBytes(), files.names()).toBeLessThanOrEqual(250_000);
  expect(files.names()).toMatch(/verdict-chart/);
  expect(files.names()).not.toMatch(/worker|sqlite/);

  const sensors = page.getByRole("row", { name: /sensors/ }).getByRole("cell");
  await expect(sensors).toHaveText([
    "sensors",
    "EPID 2.0",
    "FP256BN",
    "Active",
    "3",
    "1",
    "0",
    "–",
    "0",
  ]);
  await expect(page.getByRole("region", { name: "Recent events" })).toContainText("Revoked by key");
  await expectSoundLooks(page, "overview");
  await page.getByLabel("Group", { exact: true }).selectOption("sensors");
  await page.getByLabel("Period").selectOption("Last 30 days");
  await expect(totals).toHaveText(["Valid 3"]);

  await page.setViewportSize({ width: 375, height: 740 });
  const menu = page.getByRole("button", { name: "Menu" });
  await menu.click();
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(menu).toBeFocused();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("the audit log filters, and exports all that matches as text", async () => {
  const server = await withTraffic();
  for (let made = 0; made < 45; made++) await server.client.createTokens({ name: "locks" });
  const { page, visit } = await signInTo(server);
  const rows = page.locator("tbody tr");
  const exportAs = (format) =>
    downloaded(page, async () => {
      await page.getByRole("button", { name: "Export" }).click();
      await page.getByRole("menuitem", { name: format }).click();
    });
  await visit("/audit?from=zz&to=99999-01-01");
  await expect(rows).toHaveCount(50);
  const lines = (await exportAs("JSON Lines")).bytes.toString().trim().split("\n");
  const { items } = await server.client.listAudit({ limit: 1000 });
  expect(lines.map((line) => JSON.parse(line))).toEqual(items);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(rows).toHaveCount(items.length);

  await page.getByLabel("Group", { exact: true }).selectOption("sensors");
  await expect(rows.first()).toContainText(MARKUP);
  const exporting = page.getByRole("button", { name: "Export" });
  await exporting.press("Enter");
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await expectSoundLooks(page, "audit");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("menu")).toBeHidden();
  await expect(exporting).toBeFocused();
  await page.getByLabel("Search").fill("ONERROR");
  await expect(rows).toHaveCount(1);
  await page.reload();
  await expect(rows).toHaveCount(1);
  const [header, row, ...rest] = (await exportAs("CSV")).bytes.toString().split("\r\n");
  expect([header.startsWith('\uFEFF"sequence"'), rest]).toEqual([true, [""]]);
  expect(row).toContain(`,"'${MARKUP.replaceAll('"', '""')}",`);

  const details = page.getByRole("button", { name: /^Details of/ });
  await details.press("Enter");
  await expect(page.getByRole("dialog")).toContainText('"list": "privRl"');
  await page.keyboard.press("Escape");
  await expect(details).toBeFocused();

  const day = items.find(({ reason }) => reason).at.slice(0, 10);
  await page.getByLabel("From", { exact: true }).fill(day);
  await page.getByLabel("To", { exact: true }).fill(day);
  expect((await exportAs("JSON Lines")).bytes.toString()).toContain("revoke.key");
  await page.getByLabel("To", { exact: true }).fill("2001-01-01");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await expect(rows).toHaveCount(50);

  await page.route("**/v1/audit?*limit=1000*", () => {});
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "CSV" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("progressbar").or(page.getByRole("alert"))).toHaveCount(0);
});

test("each page shows that it is loading, that the server is away, and then recovers", async () => {
  const { page, visit, allow } = await signInTo(await hostOnServer());
  allow(/ERR_FAILED/);
  for (const path of ["/groups", "/revocation", "/devices", "/audit", "/"]) {
    const { promise: released, resolve: release } = withResolvers();
    await page.route("**/v1/**", (route) => released.then(() => route.abort()).catch(() => {}));
    await visit(path);
    await page.reload();
    await expect(
      page
        .getByRole("status")
        .filter({ hasText: /Loading (?!the page)/ })
        .first(),
    ).toBeVisible();
    release();
    await expect(page.getByRole("alert").first()).toContainText("The server does not answer");
    await page.unrouteAll();
    // A live page may also recover by itself.
    await page
      .getByRole("button", { name: "Try again" })
      .evaluateAll((all) => all.map((it) => it.click()));
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

function withResolvers() {
  let resolve: () => void;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
