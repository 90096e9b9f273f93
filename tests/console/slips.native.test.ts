// Slips on the Revocation page that would publish a secret, or revoke the wrong member or none.

import { createIssuer } from "@anonattest/sdk/daa";
import { test } from "vitest";
import { bulkDevices, utf8 } from "../../packages/authority/tests/support/devices.ts";
import { choose, press, titled } from "./steps/page.ts";
import { confirmationOf, openRevocation } from "./steps/revocation.ts";
import { expect, giveFile, openConsole } from "./support/console.ts";

test("a slip sends no secret, offers no stale row and hides no failure", async () => {
  const { page, client, allow } = await openConsole("server");
  await page.emulateMedia({ reducedMotion: "no-preference" }); // as most people have it
  await client.createGroup({ name: "locks", basename: utf8("shop") });
  await client.importGroup({ name: "theirs", publicKey: (await createIssuer()).group });
  const [device] = await bulkDevices(client, "locks", 1);
  await device.attest();
  const held = (url) => new Promise((resolve) => page.route(url, resolve, { times: 1 }));

  await openRevocation(page, "locks", "Attestations");
  const search = page.getByLabel("Id or subject");
  const offers = page.getByRole("button", { name: /^Revoke the maker/ });
  await search.fill(Buffer.from(device.key).toString("hex"));
  await expect(page.getByRole("alert")).toContainText("Give a whole id");
  expect(page.url()).not.toContain("search");
  await search.clear();
  await expect(offers).toHaveCount(1);
  const searching = held(/subject=/);
  await search.fill("ab".repeat(32));
  const slowSearch = await searching;
  expect(await offers.count()).toBe(0);
  await slowSearch.continue();
  await search.clear();

  const revoking = held(/revocations\/signature/);
  await choose(page, /^Revoke the maker/, "By signature");
  await press(confirmationOf(page), "Revoke");
  await press(page, "Leave it running");
  allow(/ERR_FAILED/);
  await (await revoking).abort();
  await expect(page.getByText("“Revoke” failed. The server does not answer.")).toBeVisible();

  await openRevocation(page, "theirs");
  await page.getByRole("button", { name: "Upload newer lists" }).focus();
  await page.goBack();
  await expect(titled(page, "Revocation")).toBeFocused();
  await page.goForward();
  await press(page, "Upload newer lists");
  await giveFile(page.getByRole("dialog"), "PrivRL", "1f".repeat(32));
  await press(page, "Upload");
  await expect(page.getByRole("alert")).toContainText("has the size of a secret key");
  expect((await client.getGroup({ name: "theirs" })).lists.privRl).toBeUndefined();
  await page.getByRole("switch").click();
  await press(page, "Upload");
  await expect(page.getByRole("dialog")).toContainText("The lists were accepted");
});
