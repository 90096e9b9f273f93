// What a user does on the Groups pages. Each step starts on any page.

import { expect, giveFile } from "../support/console.ts";

const SCHEMES = { epid: "EPID 2.0", daa: "ECC-DAA" };
const FILE_LABELS = {
  publicKey: "Group key",
  ca: "CA certificate",
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
};

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const titled = (page, name) => page.getByRole("heading", { name, level: 1, exact: true });

export async function openGroups(page) {
  await page.getByRole("navigation").getByRole("link", { name: "Groups" }).click();
  await expect(titled(page, "Groups")).toBeVisible();
}

export async function openGroup(page, name) {
  await openGroups(page);
  await page
    .getByRole("table", { name: "Groups" })
    .getByRole("link", { name, exact: true })
    .click();
  await expect(page.getByRole("region", { name: "Details" })).toBeVisible();
}

async function openDialog(page, button, { name, basename }) {
  await openGroups(page);
  await press(page, button);
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  if (basename) await dialog.getByLabel("Basename").fill(basename);
  return dialog;
}

/** It ends on the group's page. `hash` is a label, such as "SHA-512". */
export async function createGroup(page, { name, scheme = "epid", hash, basename }) {
  const dialog = await openDialog(page, "Create a group", { name, basename });
  await dialog.getByRole("radio", { name: SCHEMES[scheme] }).check();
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
