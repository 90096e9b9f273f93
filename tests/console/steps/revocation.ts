// What a user does on the Revocation page. A step that takes a group's name starts on any page.

import { downloaded, expect, giveFile } from "../support/console.ts";
import { choose, goTo, press } from "./page.ts";

async function confirm(page, title, action, reason?) {
  const dialog = page.getByRole("dialog", { name: title });
  if (reason) await dialog.getByLabel("Reason").fill(reason);
  await press(dialog, action);
  await expect(dialog.getByRole("button", { name: action, exact: true })).toBeHidden();
  if (await dialog.getByRole("button", { name: "Done" }).isVisible()) await press(dialog, "Done");
  await expect(dialog).toBeHidden();
}

export const confirmationOf = (page) => page.getByRole("dialog", { name: /^Revoke (this|these) / });

/** With the confirmation open. It also passes over a repeat's notice, and any warning. */
export const confirmRevocation = (page, reason?) =>
  confirm(page, /^Revoke (this|these) /, "Revoke", reason);

export const entriesOf = (page) => page.getByRole("listbox").getByRole("option");
export const tabOf = (page, view) => page.getByRole("tab", { name: new RegExp(`^${view}`) });

/** `view` is the name of a tab, such as "SigRL" or "Attestations". */
export async function openRevocation(page, name, view = "PrivRL") {
  await goTo(page, "Revocation");
  await expect(page.getByRole("tablist", { name: "Lists" })).toBeVisible();
  await page.getByLabel("Group", { exact: true }).selectOption(name);
  await expect(page.getByRole("link", { name: "Open the group" })).toHaveAttribute(
    "href",
    `#/groups/${name}`,
  );
  await tabOf(page, view).click();
  await expect(tabOf(page, view)).toHaveAttribute("aria-selected", "true");
}

/** Fills the form behind an item of the menu, and goes on. `fields` are text, and `files` contents. */
export async function giveEvidence(page, item, { files = {}, fields = {} }) {
  await choose(page, "Revoke", item);
  const dialog = page.getByRole("dialog");
  if (item === "A pseudonym" && files.Signature) await dialog.getByLabel("A signature").check();
  if (files.Message) await dialog.getByLabel("Form of: Message").selectOption("file");
  for (const [label, contents] of Object.entries(files)) await giveFile(dialog, label, contents);
  for (const [name, text] of Object.entries(fields)) {
    await dialog.getByRole("textbox", { name }).fill(text);
  }
  await press(dialog, "Continue");
}

export async function revokeKey(page, name, key, reason?) {
  await openRevocation(page, name);
  await giveEvidence(page, "A leaked key", { files: { "Member key": key } });
  await confirmRevocation(page, reason);
}

export async function revokeGroup(page, name, reason?) {
  await openRevocation(page, name, "GroupRL");
  await choose(page, "Revoke", "The whole group");
  await confirmRevocation(page, reason);
}

/** The maker of the group's latest valid attestation, `by` "signature" or "pseudonym". */
export async function revokeLatestAttestation(page, name, by, reason?) {
  await openRevocation(page, name, "Attestations");
  await expect(page.getByRole("button", { name: "Refresh" })).toBeEnabled();
  await choose(page, /^Revoke the maker/, `By ${by}`);
  await confirmRevocation(page, reason);
}

export async function liftLatestEntry(page, name, list, reason?) {
  await openRevocation(page, name, list);
  await entriesOf(page).first().click();
  await press(page, "Lift the revocation");
  await confirm(page, "Lift this revocation?", "Lift", reason);
}

/** With a list's tab open. `file` is a name such as "sigrl.bin", "pubkey.bin" or "cacert.bin". */
export const downloadFile = (page, file) => downloaded(page, () => choose(page, "Download", file));
