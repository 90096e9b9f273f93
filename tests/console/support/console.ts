// The console in Chromium. A test fails on any fault that `watch` sees.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { BROWSERS } from "../../runtimes/browsers.ts";
import { expect as defaultExpect } from "../../runtimes/playwright.ts";
import { ADMIN_TOKEN } from "../../support/authority.ts";
import { scratchFolder } from "../../support/processes.ts";
import { hostOnServer, hostStatically } from "./hosts.ts";

export const MODES = ["server", "static"];
export const WIDE = { width: 1440, height: 900 };

/** A spinner would otherwise be painted sixty times a second, in software, during each wait. */
const PROFILE = { viewport: WIDE, locale: "en-GB", timezoneId: "UTC", reducedMotion: "reduce" };

/** Only a guard against a hang. */
const PATIENCE = Number(process.env.ANONATTEST_PATIENCE_SECONDS ?? 120) * 1000;

export const expect = defaultExpect.configure({ timeout: PATIENCE });

let launched: ReturnType<typeof BROWSERS.Chromium> | undefined;
afterAll(async () => (await launched)?.close());

/** It runs in each page, and not in its workers. */
function guardPage() {
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    console.error(`the policy's ${violatedDirective} refused ${blockedURI}`),
  );
  for (const [owner, name] of [
    [globalThis, "WebAssembly"],
    [crypto, "subtle"],
  ]) {
    const get = () => console.error(`${name} was used on the main thread`);
    Object.defineProperty(owner, name, { get });
  }
}

function watch(context, origin) {
  const faults = [];
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(message.text());
  });
  context.on("weberror", (event) => faults.push(event.error().stack));
  context.on("dialog", (dialog) => {
    faults.push(`a script showed: ${dialog.message()}`);
    dialog.dismiss();
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== origin) faults.push(`a request to ${request.url()}`);
  });
  return faults;
}

/** A new profile with one blank tab. `allow` excuses the faults that a test causes on purpose. */
export async function openBrowser(url, options = {}) {
  launched ??= BROWSERS.Chromium();
  const context = await (await launched).newContext({ ...PROFILE, ...options });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(guardPage);
  const faults = watch(context, new URL(url).origin);
  const allowed = [];
  onTestFinished(async () => {
    const unexpected = faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault)));
    await context.close();
    expect(unexpected).toEqual([]);
  });
  const page = await context.newPage();
  return {
    context,
    page,
    url,
    allow: (pattern) => allowed.push(pattern),
    visit: (path) => page.goto(`${url}#${path}`),
  };
}

/** Signed in to a server that the test has started. */
export async function signInTo(server, token = ADMIN_TOKEN, options = {}) {
  const browser = await openBrowser(`${server.url}/`, options);
  await browser.visit(`/sign-in?token=${token}`);
  await expect(browser.page.getByRole("heading", { name: "Overview", level: 1 })).toBeVisible();
  return { ...browser, server, client: server.client };
}

/** On the overview of an empty store. Only the mode "server" has a `server` and a `client`. */
export async function openConsole(mode) {
  if (mode === "server") return signInTo(await hostOnServer());
  const browser = await openBrowser((await hostStatically()).url);
  await browser.visit("/");
  return browser;
}

/** Saves what `act` makes the browser download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const name = download.suggestedFilename();
  const path = join(scratchFolder(), name);
  await download.saveAs(path);
  return { name, path, bytes: readFileSync(path) };
}

/** Chooses a file, with these bytes or this text, for the field with that label. */
export function giveFile(scope, label, contents, name = "file.bin") {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
  return scope.getByLabel(new RegExp(`^${label}( \\(optional\\))?$`)).setInputFiles(file);
}
