// What a user does on the Verify page.

import { expect, giveFile } from "../support/console.ts";
import { choose } from "./page.ts";

const FILE_LABELS = {
  group: "Group key",
  signature: "Signature",
  otherSignature: "Second signature",
  ca: "CA certificate",
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
};
const TEXT_LABELS = {
  message: "Message",
  otherMessage: "Second message",
  basename: "Basename",
  nonce: "Nonce",
};

export const resultOf = (page) => page.getByRole("region", { name: "Result" });
export const verdictOf = (page) => resultOf(page).getByRole("heading", { level: 3 });
export const textBox = (page, name) => page.getByRole("textbox", { name, exact: true });

async function openOptions(page) {
  if (await textBox(page, "Basename").isVisible()) return;
  await page.getByText("Basename, CA and lists").click();
}

/** A string is typed as it is, so a nonce's is hex. Bytes are given as an exact file. */
async function giveText(page, label, value) {
  if (label === "Basename") await openOptions(page);
  const typed = label === "Nonce" ? "hex" : "text";
  const form = page.getByLabel(`Form of: ${label}`);
  await form.selectOption(typeof value === "string" ? typed : "file");
  await (typeof value === "string"
    ? textBox(page, label).fill(value)
    : giveFile(page, label, value));
}

/** Takes the keys of the two tables above, and leaves every other field as it is. */
export async function giveInputs(page, inputs) {
  if (inputs.otherSignature) await page.getByRole("switch", { name: /second signature/ }).check();
  for (const [name, label] of Object.entries(FILE_LABELS)) {
    if (inputs[name]) await giveFile(page, label, inputs[name], `${name}.bin`);
  }
  for (const [name, label] of Object.entries(TEXT_LABELS)) {
    if (inputs[name] !== undefined) await giveText(page, label, inputs[name]);
  }
}

/** `verdict` is as the page names it, such as "Valid", "Revoked key" or "Linked". */
export async function expectVerdict(page, verdict, inputs = {}) {
  await giveInputs(page, inputs);
  await page.getByRole("button", { name: /^Verify( and compare)?$/ }).click();
  await expect(verdictOf(page)).toHaveText(verdict);
}

/** Its key, CA, basename and lists. */
export async function fillFromGroup(page, name) {
  await page.getByRole("button", { name: "Fill from a group" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Group" }).selectOption(name);
  await dialog.getByRole("button", { name: "Fill" }).click();
  await expect(dialog).toBeHidden();
}

/** `name` is an item of the menu, such as "EPID 2.0 on FP256BN: a revoked key". */
export const tryExample = (page, name) => choose(page, "Try an example", name);

export const clearAll = (page) => page.getByRole("button", { name: "Clear all" }).click();
