import { expect } from "../support/console.ts";

async function confirm(page, title, action, reason) {
  const dialog = page.getByRole("dialog", { name: title });
  if (reason) await dialog.getByLabel("Reason").fill(reason);
  const button = dialog.getByRole("button", { name: action, exact: true });
  await button.click();
  await expect(button).toBeHidden();
  const done = dialog.getByRole("button", { name: "Done" });
  if (await done.isVisible()) await done.click();
  await expect(dialog).toBeHidden();
}

/** With the confirmation open. It also passes over a repeat's notice, and any warning. */
export const confirmRevocation = (page, reason?) =>
  confirm(page, /^Revoke (this|these) /, "Revoke", reason);
