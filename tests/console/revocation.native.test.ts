import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCa, createIssuer, createRevocationList } from "@anonattest/sdk/epid";
import { test } from "vitest";
import { bulkDevices, utf8 } from "../../packages/authority/tests/support/devices.ts";
import { keyRequest } from "../../packages/authority/tests/support/requests.ts";
import { anonattest, scratchFolder } from "../support/processes.ts";
import { choose, press } from "./steps/page.ts";
import {
  confirmationOf,
  confirmRevocation,
  downloadFile,
  entriesOf,
  giveEvidence,
  liftLatestEntry,
  openRevocation,
  revokeGroup,
  revokeKey,
  revokeLatestAttestation,
  tabOf,
} from "./steps/revocation.ts";
import { expect, giveFile, openConsole, signInTo } from "./support/console.ts";
import { expectSoundLooks } from "./support/looks.ts";

const basename = utf8("shop.example");
const hexOf = (bytes) => Buffer.from(bytes).toString("hex");
const rowsOf = (page, name) => page.getByRole("table", { name }).locator("tbody tr");

async function seed(client, name, count, options = {}) {
  await client.createGroup({ name, ...options });
  return bulkDevices(client, name, count);
}

async function expectRefusal(page, words) {
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(words);
  await press(page, "Cancel");
}

test("revokes EPID members in every way, and lifts and prunes", async () => {
  const { page, client } = await openConsole("server");
  const name = "locks";
  const [logged, signer, named, leaked, ...requested] = await seed(client, name, 6, { basename });
  const [stranger] = await seed(client, "sensors", 1);
  const reason = "<img src=x onerror=alert(1)> stolen";
  const attestation = await logged.attest({ audience: "shop", payload: utf8("21.5 C") });

  await openRevocation(page, name, "Attestations");
  await choose(page, /^Revoke the maker/, "By signature");
  await expect(confirmationOf(page)).toContainText("learns that it was the signer");
  await expect(rowsOf(page, "Costs").nth(1)).toHaveText(/Cortex-M4, instructions13.58M17M\+25%/);
  await expectSoundLooks(page, "revocation-confirmation");
  await confirmRevocation(page, reason);
  await expect(logged.attest()).rejects.toMatchObject({ code: "revoked-signature" });

  await page.getByLabel("Id or subject").fill(attestation.token);
  await expect(page).toHaveURL(new RegExp(`search=${attestation.id}$`));
  await page.getByRole("button", { name: "Details of" }).click();
  await expect(page.getByRole("dialog")).toContainText("21.5 C");
  await press(page, "Revoke by signature");
  await press(confirmationOf(page), "Revoke");
  await expect(confirmationOf(page)).toContainText(/Already revoked.*still at version 1/);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Details of" })).toBeFocused();

  const message = Uint8Array.of(0xff, 0, 13, 10);
  const signature = await signer.sign(message);
  await giveEvidence(page, "A signature", {
    files: { Signature: signature },
    fields: { Message: "no" },
  });
  await expectRefusal(page, "does not verify");
  await giveEvidence(page, "A signature", { files: { Signature: signer.key } });
  await expectRefusal(page, "member key");
  await giveEvidence(page, "A leaked key", { files: { "Member key": stranger.key } });
  await expectRefusal(page, "group");
  await giveEvidence(page, "A signature", { files: { Signature: signature, Message: message } });
  await confirmRevocation(page);

  const { pseudonym } = await named.attest();
  const mistyped = pseudonym.replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
  await giveEvidence(page, "A pseudonym", { fields: { Pseudonym: mistyped } });
  await expectRefusal(page, "not a point on the curve");
  const pasted = `pseudonym: ${pseudonym.toUpperCase().replace(/.{32}/g, "$&\n")}`;
  await giveEvidence(page, "A pseudonym", { fields: { Pseudonym: pasted } });
  await confirmRevocation(page);
  expect(await named.status()).toBe("revoked-pseudonym");
  await liftLatestEntry(page, name, "VerifierRL");
  await expect(page.getByText("No pseudonyms are revoked")).toBeVisible();
  await expect(page.locator(".entries")).toBeFocused();
  await expect(page.getByRole("region", { name: "VerifierRL" })).toContainText("Unsigned");
  expect(await named.status()).toBe("valid");

  await revokeKey(page, name, `\uFEFF${hexOf(leaked.key)}\r\n`);
  expect(await leaked.status()).toBe("revoked-key");
  const Request = keyRequest(signer.key, stranger.key, ...requested.map(({ key }) => key));
  await giveEvidence(page, "request file", { files: { Request } });
  await expect(confirmationOf(page)).toContainText("cannot be undone");
  await expect(confirmationOf(page).getByRole("button", { name: "Close" })).toBeFocused();
  await expect(rowsOf(page, "Costs in locks").first()).toHaveText("Entries on the PrivRL14+3");
  await confirmRevocation(page);
  expect(await stranger.status()).toBe("revoked-key");

  await tabOf(page, "SigRL").click();
  await press(page, "Prune");
  await press(page.getByRole("dialog"), "Prune");
  await expect(entriesOf(page)).toHaveText([new RegExp(reason.replace(/[()]/g, "\\$&"))]);
  await expect(rowsOf(page, "Versions")).toContainText(["Pruned", "Version 2", reason, "Created"]);
  await expectSoundLooks(page, "revocation-list");

  await revokeGroup(page, name);
  expect(await named.status()).toBe("revoked-group");
  await expect(entriesOf(page)).toContainText([name]);
  await liftLatestEntry(page, name, "GroupRL");
  expect(await named.status()).toBe("valid");

  await openRevocation(page, name);
  const flags = [];
  const files = { "--group": "pubkey.bin", "--ca": "cacert.bin", "--priv-rl": "privrl.bin" };
  for (const [flag, file] of Object.entries(files))
    flags.push(flag, (await downloadFile(page, file)).path);
  const path = join(scratchFolder(), "signature");
  writeFileSync(path, await leaked.sign("hello"));
  expect(anonattest(["verify", ...flags, "--sig", path, "--msg", "hello"]).stdout).toMatch(
    /^revoked-key/,
  );
});

test("revokes what DAA can, explains the rest, and offers a reader no change", async () => {
  const { page, client, server } = await openConsole("server");
  const [logged, signer, bare, kept] = await seed(client, "tpms", 4, { scheme: "daa", basename });
  const [unlinkable] = await seed(client, "plain", 1, { scheme: "daa" });
  await Promise.all([unlinkable.attest(), kept.attest()]);
  await logged.attest();

  await openRevocation(page, "plain", "Attestations");
  await expect(rowsOf(page, "Attestations")).toHaveCount(1);
  await expect(page.getByText("only a leaked key can be revoked")).toBeVisible();
  await expect(page.getByRole("button", { name: "Revoke the maker" })).toHaveCount(0);
  await tabOf(page, "GroupRL").click();
  await expect(page.getByText("Disable the group")).toBeVisible();

  await revokeLatestAttestation(page, "tpms", "pseudonym");
  const files = { Signature: await signer.sign("hello", { basename, nonce: Uint8Array.of(1, 2) }) };
  await giveEvidence(page, "A pseudonym", { files, fields: { Message: "hello", Nonce: "01:02" } });
  await confirmRevocation(page);
  const key = { "Member key": bare.key.subarray(44, 76) };
  await giveEvidence(page, "A leaked key", { files: key });
  await expect(page.getByRole("alert")).toContainText("credential of this bare key is missing");
  await giveFile(page, "Credential", bare.key.subarray(76));
  await press(page, "Continue");
  await confirmRevocation(page);
  expect(await Promise.all([logged, signer, bare, kept].map((device) => device.status()))).toEqual([
    "revoked-pseudonym",
    "revoked-pseudonym",
    "revoked-key",
    "valid",
  ]);

  await press(page, "Refresh");
  await expect(rowsOf(page, "Attestations")).toHaveCount(6);
  await expectSoundLooks(page, "revocation-log");
  await page.getByLabel("Verdict").selectOption("valid");
  await expect(rowsOf(page, "Attestations")).toHaveCount(3);
  await page.getByRole("button", { name: "Details of" }).first().click();
  await page.getByRole("link", { name: "All of this subject" }).click();
  await expect(rowsOf(page, "Attestations")).toHaveText([/^Valid/, /^Valid/]);

  const { token } = await client.createAccessToken({ label: "auditor", role: "read-only" });
  const reader = (await signInTo(server, token)).page;
  await openRevocation(reader, "tpms", "VerifierRL");
  await entriesOf(reader).first().click();
  await expect(reader.getByRole("dialog")).toContainText("Version 2");
  await expect(
    reader.getByRole("button", { name: /Lift|Revoke/, includeHidden: true }),
  ).toHaveCount(0);
});

test("shows 100,000 entries by the page, and takes an imported group's newer list", async () => {
  const { page, client } = await openConsole("server");
  const [issuer, ca] = await Promise.all([createIssuer(), createCa()]);
  const list = await createRevocationList({ kind: "privRl", group: issuer.group });
  const older = ca.sign("privRl", list.toBytes());
  const entryAt = (index) => createHash("sha256").update(`${index}`).digest().fill(0, 0, 1);
  list.add(Array.from({ length: 100_000 }, (_, index) => ({ entry: entryAt(index) })));
  const signed = () => ca.sign("privRl", list.toBytes());
  const publicKey = ca.sign("group", issuer.group);
  await client.importGroup({ name: "theirs", publicKey, ca: ca.certificate, privRl: signed() });
  const offsets = [];
  page.on("request", (request) => offsets.push(...(/(?<=offset=)\d+/.exec(request.url()) ?? [])));

  await openRevocation(page, "theirs");
  await expect(entriesOf(page).first()).toContainText("99,999");
  await expect(page.getByText("Only the issuer of an imported group")).toBeVisible();
  await page.getByRole("listbox").press("End");
  await expect(entriesOf(page).last()).toHaveAttribute("aria-posinset", "100000");
  await expect(entriesOf(page).last()).toContainText("made elsewhere");
  expect(await entriesOf(page).count()).toBeLessThan(40);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Entry 0 of" })).toContainText(hexOf(entryAt(0)));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listbox")).toBeFocused();
  expect(new Set(offsets)).toEqual(new Set(["0", "99900"]));

  await page.getByLabel("Search the entries").fill(hexOf(entryAt(54_321)).toUpperCase());
  await expect(entriesOf(page)).toHaveText([/^#54,321/]);
  await page.reload();
  await expect(entriesOf(page)).toHaveText([/^#54,321/]);

  list.add({ key: issuer.issueKey() });
  await press(page, "Upload newer lists");
  await giveFile(page.getByRole("dialog"), "PrivRL", older);
  await press(page, "Upload");
  await expect(page.getByRole("alert")).toContainText("PrivRL: the list has version 0");
  await giveFile(page.getByRole("dialog"), "PrivRL", signed());
  await press(page, "Upload");
  await expect(page.getByRole("dialog")).toContainText(`Now at version ${list.version}`);
  await press(page, "Done");
  await expect(tabOf(page, "PrivRL")).toContainText("100,001");
  await expect(rowsOf(page, "Versions")).toContainText(["Updated", "Imported"]);
});
