import { test } from "vitest";
import {
  addDevices,
  addFirmwareDevice,
  attestDevice,
  attestOnFirmware,
  chooseForDevice,
  deviceNames,
  deviceRow,
  firmwareIdle,
  identifyToggle,
  leakKey,
  openDevice,
  revokeDevice,
  revokeLeakedKey,
  TOUR_ACTIONS,
} from "./steps/devices.ts";
import { button, goTo, region } from "./steps/page.ts";
import { downloaded, expect, openConsole, WIDE } from "./support/console.ts";
import { expectSoundLooks } from "./support/looks.ts";

const BASENAME = new TextEncoder().encode("<b>door</b>");

const command = (page, name) =>
  page
    .getByRole("list", { name: "Commands" })
    .getByRole("button", { name: new RegExp(`^${name} `) })
    .first();

const savedTours = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith("/tour")));

async function verdictsIn(client, name) {
  return (await client.listAttestations({ name })).items.map(({ status }) => status);
}

/** All that the browser keeps of fleets, by key. With `version`, it first sets each roster's. */
function storedFleets(page, database, version = undefined) {
  return page.evaluate(
    async ([database, version]) => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const opened = await done(indexedDB.open(database));
      const table = opened.transaction("fleets", "readwrite").objectStore("fleets");
      const kept = {};
      for (const key of await done(table.getAllKeys())) {
        const value = await done(table.get(key));
        if (version && value.format) await done(table.put(Object.assign(value, { version }), key));
        kept[key] = value.version ?? value.revision;
      }
      return kept;
    },
    [database, version],
  );
}

test("the tour works by keyboard in the demo, and its devices last until it is erased", async () => {
  const { page, context } = await openConsole("static");
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await button(page, "Start the tour").focus();
  await expectSoundLooks(page, "tour-invitation");
  expect(requests.join()).not.toMatch(/worker|sqlite|tour-steps/);
  for (const action of TOUR_ACTIONS) {
    await expect(button(page, action)).toBeFocused();
    if (action === "Attest") {
      await page.reload();
      await button(page, action).focus();
    }
    await page.keyboard.press("Enter");
  }
  const tour = region(page, "The one-minute tour");
  await expect(tour).toContainText(/gets Revoked key, .* gets Valid/);
  await expect(region(page, "Latest attestations")).toContainText("Revoked key");
  await expectSoundLooks(page, "tour-end");
  await page.setViewportSize({ width: 375, height: 600 });
  await tour.getByRole("listitem").last().scrollIntoViewIfNeeded();
  await expect(tour.getByRole("figure")).toBeInViewport({ ratio: 0.9 });
  await page.setViewportSize(WIDE);
  await button(tour, "Close the tour").click();
  expect(await savedTours(page)).toEqual([]);
  await button(page, "Take the tour").click();
  for (const action of TOUR_ACTIONS.slice(0, 2)) await button(page, action).click();
  await expect(tour).toContainText("EPID group tour-2");
  await goTo(page, "Devices");
  await page.goBack();
  await expect(tour).toContainText("EPID group tour-2");
  await expect(button(tour, "Enrol three devices")).toBeVisible();

  await goTo(page, "Devices");
  await page.reload();
  await expect.poll(() => deviceNames(page)).toHaveLength(3);
  const [revoked, , idle] = await deviceNames(page);
  await expect(deviceRow(page, revoked)).toContainText("Revoked key");
  await attestDevice(page, idle, "Valid");
  expect(requests.join()).not.toMatch(/firmware\.worker/);

  await button(page, "Erase data").click();
  await button(page, "Erase everything").click();
  await expect(button(page, "Start the tour")).toBeVisible();
  expect(await storedFleets(page, "anonattest-demo-fleet")).toEqual({});
  await expect.poll(() => savedTours(page)).toEqual([]);
});

test("a fleet enrols, attests, leaks a key and is revoked, from two tabs", async () => {
  const { page, context, client, url, allow } = await openConsole("server");
  await goTo(page, "Devices");
  await expect(page.getByRole("link", { name: "Create a group" })).toBeVisible();
  await client.createGroup({ name: "lamps" });
  await client.createGroup({ name: "doors", scheme: "daa", basename: BASENAME });
  await page.reload();

  await button(page, "Add devices").click();
  await expect(page.getByRole("dialog")).toContainText("real members");
  await page.getByLabel("How many").fill("101");
  await button(page, "Enrol").click();
  await expect(page.getByRole("alert")).toContainText("from 1 to 100");
  await page.keyboard.press("Escape");
  const [leaky, listed] = await addDevices(page, "lamps", 3);
  const [door] = await addDevices(page, "doors", 1);
  await chooseForDevice(page, "Revoke by signature", listed);
  await expect(page.getByRole("dialog")).toContainText("has made none");
  await page.keyboard.press("Escape");
  await button(page, "Attest all").click();
  await expect(page.getByRole("table").getByText("Valid")).toHaveCount(4);

  const leak = await leakKey(page, leaky);
  await expect(leak).toContainText("Anyone with this key can now sign as the device");
  const key = await downloaded(page, () => leak.getByRole("button", { name: /^Download/ }).click());
  await revokeLeakedKey(page);
  await expect(button(page, `More for ${leaky}`)).toBeFocused();
  await expect(deviceRow(page, leaky)).toContainText("Revoked key");
  expect((await client.revokeKey({ name: "lamps", key: key.bytes })).changed).toBe(false);
  await revokeDevice(page, "signature", listed);
  await expect(deviceRow(page, listed)).toContainText(/Revoked signature.*Refused to sign/);
  await revokeDevice(page, "pseudonym", door);
  await expect(deviceRow(page, door)).toContainText("Revoked pseudonym");
  expect(await verdictsIn(client, "lamps")).toEqual(["revoked-key", ...Array(4).fill("valid")]);

  await client.disableGroup({ name: "doors" });
  await page.reload();
  await expect(button(page, `Attest ${door}`)).toBeDisabled();
  await expectSoundLooks(page, "fleet");
  await button(page, "Keep attesting").click();
  const attestations = async () => (await verdictsIn(client, "lamps")).length;
  await expect.poll(attestations, { intervals: [100] }).toBeGreaterThan(5);
  allow(/ERR_FAILED/);
  await context.route(/\/v1\//, (route) => route.abort());
  await expect(region(page, "Fleet")).toContainText("Waiting for the server");
  await expect(region(page, "Fleet").getByRole("alert")).toBeHidden();
  const beforeOutage = await attestations();
  await context.unrouteAll();
  await expect.poll(attestations, { intervals: [100] }).toBeGreaterThan(beforeOutage);
  await button(page, "Pause").click();

  const other = await context.newPage();
  await other.goto(`${url}#/devices`);
  for (const tab of [page, other]) {
    await button(tab, "Add devices").click();
    await tab.getByLabel("How many").fill("4");
  }
  await Promise.all([page, other].map((tab) => button(tab, "Enrol").click()));
  for (const tab of [page, other]) await expect(tab.getByRole("dialog")).toBeHidden();
  await other.close();
  await page.reload();
  await expect.poll(async () => new Set(await deviceNames(page)).size).toBe(12);
  expect((await client.getGroup({ name: "lamps" })).members).toBe(11);

  const newer = await storedFleets(page, "anonattest-fleet", 2);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("A newer release");
  expect(await storedFleets(page, "anonattest-fleet")).toEqual(newer);
  await storedFleets(page, "anonattest-fleet", 1);
  await page.reload();
  await button(page, "Remove all").click();
  await button(page, "Remove").click();
  await expect(page.getByText(/are anonymous: they cannot be listed/)).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  const { caFingerprint } = await client.getStatus();
  expect(await storedFleets(page, "anonattest-fleet")).toEqual({ [caFingerprint]: 1 });
});

test("an EPID device is the same member on the firmware, which then refuses to sign", async () => {
  const { page, client } = await openConsole("server");
  await client.createGroup({ name: "lamps" });
  await goTo(page, "Devices");
  const [name] = await addDevices(page, "lamps", 1);
  await attestDevice(page, name, "Valid");
  await openDevice(page, name);
  const result = region(page, "Firmware").getByRole("status");
  await expect(result).toContainText("on the WebAssembly core, not on this firmware");
  await expect(page.getByRole("heading", { level: 2 }).last()).toHaveText("UART log");
  await expect(command(page, "identify")).toBeHidden();
  await identifyToggle(page).click();
  await expect(command(page, "identify")).toBeVisible();
  const provisioning = await page.getByRole("list", { name: "Frames" }).innerText();
  const leak = await leakKey(page);
  const key = await downloaded(page, () => leak.getByRole("button", { name: /^Download/ }).click());
  await page.keyboard.press("Escape");
  const { publicKey } = await client.getGroupKey({ name: "lamps" });
  const shows = (bytes) =>
    provisioning.replaceAll(" ", "").includes(Buffer.from(bytes).toString("hex"));
  expect([publicKey.subarray(20, 28), key.bytes.subarray(-8)].map(shows)).toEqual([true, false]);

  await page.getByRole("radio", { name: /^Off/ }).check();
  await button(page, "Attest").click();
  await expect(page.getByRole("progressbar", { name: /^sign: [\d,]+ modelled/ })).toBeVisible();
  await expect(result).toBeEmpty();
  await button(page, "Stop").click();
  await expect(result).toContainText("The run was stopped");
  await expect(button(page, "Attest")).toBeFocused();
  await page.getByRole("radio", { name: /^Engine/ }).check();
  await attestOnFirmware(page, "Valid");
  await expect(page.getByRole("list", { name: "Accelerator activity" })).toContainText("multiply");
  await expect(region(page, "Cost of a signature")).toContainText(/Engine1\d\d msWhole command/);

  const [, , fromCore] = (await client.listAttestations({})).items;
  await client.revokeSignature({ name: "lamps", attestation: fromCore.id });
  await page.reload();
  await firmwareIdle(page);
  await expect(command(page, "provision")).toBeHidden();
  await attestOnFirmware(page, "Revoked signature: the device refused to sign");
  await expect(command(page, "sign")).toContainText("revoked-signature");

  const { token } = await client.createAccessToken({ label: "guest", role: "read-only" });
  await button(page, "Sign out").click();
  await page.getByLabel("Access token").fill(token);
  await page.keyboard.press("Enter");
  await goTo(page, "Devices");
  await expect(region(page, "Fleet")).toContainText("Your token is read-only");
});

test("DAA firmware joins, and is refused once the key in its flash is revoked", async () => {
  const { page, client } = await openConsole("server");
  await client.createGroup({ name: "meters", scheme: "daa", basename: BASENAME });
  await goTo(page, "Devices");
  await addFirmwareDevice(page, "meters");
  await expect(command(page, "daa-accept")).toBeVisible();
  await expect(region(page, "What the device knows")).toContainText("<b>door</b>");
  await button(page, "Sign and compare").click();
  const repeated = (title) => page.getByRole("table", { name: title }).getByText("(same)");
  await expect(repeated("With a basename")).toHaveText(["K (same)"]);
  await expect(repeated("Without a basename")).toHaveCount(0);
  await expect(region(page, "What the verifier sees").getByText("Valid")).toHaveCount(4);
  await expectSoundLooks(page, "device");

  await expect(await leakKey(page)).toContainText("Anyone with this key");
  await revokeLeakedKey(page);
  await attestOnFirmware(page, "Revoked key: the verifier refused it");
  expect(await verdictsIn(client, "meters")).toEqual(["revoked-key", "valid"]);
  await chooseForDevice(page, "Remove");
  await button(page, "Remove").click();
  await expect(page.getByText("No devices in this browser")).toBeVisible();
});
