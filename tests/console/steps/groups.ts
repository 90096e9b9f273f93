// What a user does on the Groups pages. The first steps start on any page.

import { unzipSync } from "fflate";
import { downloaded, expect, giveFile } from "../support/console.ts";
import { choose, goTo, press, titled } from "./page.ts";

const SCHEMES = { epid: "EPID 2.0", daa: "ECC-DAA" };
const FILE_LABELS = {
  publicKey: "Group key",
  ca: "CA certificate",
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
};

export async function openGroup(page, name) {
  await goTo(page, "Groups");
  await page
    .getByRole("table", { name: "Groups" })
    .getByRole("link", { name, exact: true })
    .click();
  await expect(page.getByRole("region", { name: "Details" })).toBeVisible();
}

async function openDialog(page, button, { name, basename }) {
  await goTo(page, "Groups");
  await press(page, button);
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  if (basename) await dialog.getByLabel("Basename").fill(basename);
  return dialog;
}

/** It ends on the group's page. `curve` and `hash` are labels, such as "SHA-512". */
export async function createGroup(page, { name, scheme = "epid", curve, hash, basename }) {
  const dialog = await openDialog(page, "Create a group", { name, basename });
  await dialog.getByRole("radio", { name: SCHEMES[scheme] }).check();
  if (curve) await dialog.getByRole("radio", { name: curve }).check();
  if (hash) await dialog.getByRole("radio", { name: new RegExp(`^${hash} `) }).check();
  await press(dialog, "Create group");
  await expect(titled(page, name)).toBeVisible();
}

/** From the `paths` of an export's zip or files, or from contents under the API's names. */
export async function importGroup(page, { name, basename, paths, ...files }) {
  const dialog = await openDialog(page, "Import", { name, basename });
  if (paths) {
    await dialog.getByLabel("All files at once").setInputFiles(paths);
    await expect(dialog.getByRole("button", { name: "Clear: Group key" })).toBeVisible();
  }
  for (const [field, label] of Object.entries(FILE_LABELS)) {
    if (files[field]) await giveFile(dialog, label, files[field]);
  }
  await press(dialog, "Import group");
  await expect(titled(page, name)).toBeVisible();
}

// The steps below start and end on the group's page.

export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** The zip, or else the one `file`, such as "pubkey.bin". */
export const exportGroup = (page, file = "as a zip") =>
  downloaded(page, () => choose(page, "Export", file));

/** An item of the menu "Manage", confirmed by its button. */
export async function manage(page, item, button = item) {
  await choose(page, "Manage", item);
  await press(page.getByRole("dialog"), button);
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function save(page, button) {
  const file = await downloaded(page, () => press(page, button));
  await press(page, "Done");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  return file;
}

export async function orderTokens(page, { count = 1, label = "" } = {}) {
  await openTab(page, "Tokens");
  await press(page, "Make tokens");
  await page.getByLabel("How many").fill(String(count));
  await page.getByLabel("Label").fill(label);
  await press(page, "Make");
}

/** A text file with one on each line. */
export async function makeTokens(page, options) {
  await orderTokens(page, options);
  return save(page, "Download text");
}

/** `kind` is "Split" or "Compressed". */
export async function orderKeys(page, { count = 1, kind } = {}) {
  await openTab(page, "Bulk keys");
  await press(page, "Issue keys");
  await page.getByLabel("How many").fill(String(count));
  if (kind) await page.getByRole("radio", { name: kind }).check();
  await press(page, "Issue");
}

export const filesOfZip = ({ bytes }) => unzipSync(bytes);

/** A zip, for `filesOfZip`. */
export async function issueKeys(page, options) {
  await orderKeys(page, options);
  return save(page, "Download the zip");
}
