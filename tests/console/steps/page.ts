// Finding and pressing things on any page, by the names that a screen reader gives them.

import { expect } from "../support/console.ts";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const titled = (page, name) => page.getByRole("heading", { name, level: 1, exact: true });

export const press = (scope, name) => button(scope, name).click();

/** If several rows have such a menu, the first. */
export async function choose(page, menu, item) {
  await button(page, menu).first().click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** By the sidebar. */
export async function goTo(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await expect(titled(page, name)).toBeVisible();
}
