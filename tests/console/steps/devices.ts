// What a user does on the Devices page and in the tour.

import { expect } from "../support/console.ts";
import { button, choose, region } from "./page.ts";
import { confirmRevocation } from "./revocation.ts";

export const deviceRow = (page, name) =>
  page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });

export function deviceNames(page) {
  return page.getByRole("table", { name: "Devices" }).locator("td:first-child a").allInnerTexts();
}

async function openAddDialog(page, group) {
  await button(page, "Add devices").click();
  const dialog = page.getByRole("dialog", { name: "Add devices" });
  await dialog.getByLabel("Group", { exact: true }).selectOption(group);
  return dialog;
}

/** From the fleet. It gives the new devices' names. */
export async function addDevices(page, group, count) {
  await expect(button(page, "Add devices")).toBeVisible();
  const before = (await deviceNames(page)).length;
  const dialog = await openAddDialog(page, group);
  await dialog.getByLabel("How many").fill(String(count));
  await button(dialog, "Enrol").click();
  await expect(dialog).toBeHidden();
  await expect.poll(() => deviceNames(page)).toHaveLength(before + count);
  return (await deviceNames(page)).slice(before);
}

export const identifyToggle = (page) => page.getByRole("switch", { name: /^Show identify/ });

/** Until the firmware has answered, and is idle. */
export async function firmwareIdle(page) {
  await expect(identifyToggle(page)).toBeVisible();
  await expect(button(page, "Sign and compare")).toBeEnabled();
}

/** From the fleet. It does not wait for the firmware. */
export async function orderFirmwareDevice(page, group) {
  const dialog = await openAddDialog(page, group);
  await dialog.getByRole("radio", { name: /^Pico firmware/ }).check();
  await button(dialog, "Enrol").click();
}

/** From the fleet. It ends on the page of the enrolled device, and gives its name. */
export async function addFirmwareDevice(page, group) {
  await orderFirmwareDevice(page, group);
  await firmwareIdle(page);
  await expect(page.getByText("Not enrolled yet")).toBeHidden();
  return page.getByRole("heading", { level: 1 }).innerText();
}

/** From the fleet. `verdict` is as the console words it, such as "Revoked key". */
export async function attestDevice(page, name, verdict) {
  const attest = button(page, `Attest ${name}`);
  await attest.click();
  await expect(attest).toBeEnabled();
  await expect(deviceRow(page, name).getByText(verdict, { exact: true })).toBeVisible();
}

/** From the fleet. */
export async function openDevice(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await firmwareIdle(page);
}

/** On a device's page. `verdict` begins the outcome, as in "Revoked key: the verifier refused it". */
export async function attestOnFirmware(page, verdict) {
  const firmware = region(page, "Firmware");
  await button(firmware, "Attest").click();
  await firmwareIdle(page);
  await expect(firmware.getByRole("status")).toContainText(new RegExp(`^${verdict}.*the firmware`));
  await expect(firmware.getByRole("alert")).toBeHidden();
}

/** From the fleet, or without a name on a device's page. */
export const chooseForDevice = (page, item, name = undefined) =>
  choose(page, name ? `More for ${name}` : "Actions", item);

/** It leaves the dialog open, once an impostor has attested. */
export async function leakKey(page, name = undefined) {
  await chooseForDevice(page, "Leak key", name);
  const dialog = page.getByRole("dialog", { name: /has leaked/ });
  await expect(dialog.getByRole("status")).toContainText("An impostor has just tried");
  return dialog;
}

export async function revokeLeakedKey(page) {
  await button(page.getByRole("dialog"), "Revoke the key…").click();
  await confirmRevocation(page);
}

/** By the "signature" or the "pseudonym" of its last valid attestation. */
export async function revokeDevice(page, by, name = undefined) {
  await chooseForDevice(page, `Revoke by ${by}`, name);
  await confirmRevocation(page);
}

export const TOUR_ACTIONS = [
  "Start the tour",
  "Create a group",
  "Enrol three devices",
  "Attest",
  "Leak and revoke its key",
  "Attest again",
];
