import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as daa from "@anonattest/sdk/daa";
import { test } from "vitest";
import { makeCa, toPem } from "../../packages/authority/tests/support/certificates.ts";
import { startServer } from "../support/authority.ts";
import { ENCODINGS, TEXT_FORMS } from "../support/forms.ts";
import { CLI, scratchFolder, succeed } from "../support/processes.ts";
import * as vectors from "../support/vectors.ts";
import {
  createGroup,
  exportGroup,
  filesOfZip,
  importGroup,
  issueKeys,
  makeTokens,
  manage,
  openGroup,
  openTab,
  orderKeys,
  orderTokens,
} from "./steps/groups.ts";
import { choose, goTo, press, titled } from "./steps/page.ts";
import { downloaded, expect, giveFile, openConsole, signInTo } from "./support/console.ts";
import { hostOnServer } from "./support/hosts.ts";
import { expectSoundLooks } from "./support/looks.ts";

const MARKUP = `<img src=x> it's $HOME`;

const shell = (script, cwd, env) =>
  succeed("sh", ["-ec", `anonattest() { "${process.execPath}" "${CLI}" "$@"; }\n${script}`], {
    cwd,
    ...(env && { env }),
  });

/** Runs what the tab "Command line" shows under these titles. */
async function runShown(page, cwd, ...titles) {
  await openTab(page, "Command line");
  const commands = [];
  for (const name of titles) {
    commands.push(await page.getByRole("region", { name }).locator("pre").textContent());
  }
  return shell(commands.join("\n"), cwd);
}

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

function unpack(zip, folder) {
  mkdirSync(folder);
  for (const [name, bytes] of Object.entries(filesOfZip(zip)))
    writeFileSync(join(folder, name), bytes);
}

/** From its record in the zip's central directory. */
const modeOfLastFile = ({ bytes }) =>
  bytes.readUInt16LE(bytes.lastIndexOf("PK\x01\x02") + 40) & 0o777;

function watchChanges(page) {
  const paths = [];
  page.on("request", (request) => request.method() === "GET" || paths.push(request.url()));
  return paths;
}

test("what the console issues and exports works with the commands that it shows", async () => {
  const { page, client, server } = await openConsole("server");
  await createGroup(page, { name: "sensors", hash: "SHA-512", basename: MARKUP });
  await expect(page.getByRole("region", { name: "Details" })).toContainText(
    `SHA-512Basename${MARKUP}`,
  );
  await client.createGroup({ name: "locks", scheme: "daa", basename: Uint8Array.of(0, 255, 37) });

  for (const [name, kind, size] of [["sensors", "Compressed", 80], ["locks"]]) {
    const cwd = scratchFolder();
    await openGroup(page, name);
    const keys = await issueKeys(page, { count: 2, kind });
    expect(modeOfLastFile(keys)).toBe(0o600);
    const { [`${name}-000001.key`]: leaked, [`${name}-000002.key`]: key } = filesOfZip(keys);
    if (size) expect(key).toHaveLength(size);
    writeFileSync(join(cwd, "member.key"), key);
    await client.revokeKey({ name, key: leaked });

    unpack(await exportGroup(page), join(cwd, name));
    expect(await runShown(page, cwd, "Sign a", "Verify a")).toMatch(/^valid\n.*PrivRL version 1/ms);
    shell(`anonattest group export ${name} --out public`, cwd, server.env);
    const exported = contentsOf(join(cwd, "public"));
    expect(contentsOf(join(cwd, name))).toEqual(exported);
    expect((await exportGroup(page, "privrl.bin")).bytes).toEqual(exported["privrl.bin"]);

    writeFileSync(join(cwd, "token.txt"), (await makeTokens(page)).bytes);
    expect(await runShown(page, cwd, "Enrol and attest")).toMatch(/^valid$/m);
  }
  await expect(page.getByRole("region", { name: "Details" })).toContainText("00ff25 (in hex)");
});

test("a group is created, rolled over, disabled and revoked, and a reader can change nothing", async () => {
  const { page, client, server, visit } = await openConsole("server");
  const name = "n".repeat(64);
  await client.createGroup({ name });
  const sent = watchChanges(page);
  await visit("/groups?create");
  const field = page.getByLabel("Name", { exact: true });
  await field.fill("my group");
  await page.getByLabel("Basename").fill("é".repeat(63));
  await press(page, "Create group");
  await expect(field).toBeFocused();
  await expect(field).toHaveAccessibleDescription(/begin with a letter or digit/);
  await expect(page.getByText("It has 126 bytes")).toBeVisible();
  await field.fill(name.toUpperCase());
  await expect(field).toHaveAccessibleDescription(/exists already/);
  await expectSoundLooks(page, "groups-create");
  await press(page, "Cancel");
  expect(sent).toEqual([]);

  await openGroup(page, name);
  await choose(page, "Manage", "Roll over");
  await page.getByLabel("Successor’s name").fill("next");
  await press(page, "Roll over");
  await expect(titled(page, "next")).toBeFocused();
  await manage(page, "Roll over");
  await expect(titled(page, "next-2")).toBeVisible();

  await openGroup(page, name);
  for (const [item, button, status] of [
    ["Disable", "Disable", "disabled"],
    ["Enable", "Enable", "active"],
    ["Revoke the group", "Revoke", "revoked"],
  ]) {
    await manage(page, item, button);
    await expect(page.getByText(new RegExp(`^${status}$`, "i"))).toBeVisible();
    expect(await client.getGroup({ name })).toMatchObject({ status, successor: "next" });
  }
  await expect(page.getByRole("button", { name: /Manage|Make tokens/ })).toHaveCount(0);
  await expect(page.locator("main :focus")).toHaveCount(1);
  await expectSoundLooks(page, "groups-revoked");

  for (let at = 0; at < 6; at++) await client.createGroup({ name: `door-${at}`, scheme: "daa" });
  await client.createTokens({ name: "door-1" });
  await client.allowEndorsements({ name: "door-1", fingerprints: ["ab".repeat(32)] });
  const { token } = await client.createAccessToken({ label: "auditor", role: "read-only" });
  const reader = await signInTo(server, token);
  await reader.visit("/groups?create");
  await reader.page.getByLabel("Filter the groups").pressSequentially("daa -1");
  await expect(reader.page.getByRole("table").getByRole("link")).toHaveText(["door-1"]);
  const changes = reader.page.getByRole("button", {
    name: /Create|Import|Manage|Make|Void|Allow|Remove|Issue/,
  });
  await expect(changes).toHaveCount(0);
  await reader.page.getByRole("link", { name: "door-1" }).click();
  for (const [tab, text] of [
    ["Tokens", "Open"],
    ["Chips", "abababab"],
    ["Bulk keys", "issuer sees"],
  ]) {
    await openTab(reader.page, tab);
    await expect(reader.page.getByRole("tabpanel")).toContainText(text);
    await expect(changes).toHaveCount(0);
  }
  await reader.visit("/groups/absent");
  await expect(reader.page.getByText("There is no such group")).toBeVisible();
});

test("keys and tokens that were made are not lost to a stop, a failure or a slip", async () => {
  const { page, client, allow } = await openConsole("server");
  const name = "sensors";
  await client.createGroup({ name });
  await openGroup(page, name);
  const dialog = page.getByRole("dialog");
  const requests = [];
  await page.route("**/keys", (route) => requests.push(route));
  const nextRequest = () =>
    expect
      .poll(() => requests.length)
      .toBe(1)
      .then(() => requests.pop());

  await orderKeys(page, { count: "1,000" });
  const first = await nextRequest();
  await press(page, "Stop");
  await first.continue();
  await expect(dialog).toContainText("Made 256 of 1,000 keys");
  await press(page, "Make the rest");
  allow(/ERR_FAILED/);
  await (await nextRequest()).abort();
  await expect(dialog).toContainText("The server does not answer");

  await page.evaluate(() => history.go(-2));
  await expect(dialog).toContainText("These keys are not saved");
  await expect(page).toHaveURL(/groups\/sensors/);
  await page.keyboard.press("Escape");
  const isUnloadRefused = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await isUnloadRefused()).toBe(true);
  await expectSoundLooks(page, "groups-keys");
  const keys = filesOfZip(await downloaded(page, () => press(page, "Download the zip")));
  expect(new Set(Object.values(keys).map(String)).size).toBe(256);
  expect((await client.getGroup({ name })).members).toBe(256);
  expect(await isUnloadRefused()).toBe(false);
  await press(page, "Done");
  await page.unrouteAll();
  expect(Object.keys(filesOfZip(await issueKeys(page)))).toEqual(["sensors-000257.key"]);
  await expect(page.getByRole("button", { name: "Issue keys" })).toBeFocused();

  await orderTokens(page, { count: 1001, label: `=${MARKUP}` });
  await press(page, "Done");
  await expect(dialog).toContainText("These tokens are not saved");
  const csv = await downloaded(page, () => press(page, "Download CSV"));
  const rows = csv.bytes.toString().trim().split("\r\n").slice(1);
  expect(rows).toHaveLength(1001);
  expect(rows[0]).toMatch(/^"[\da-f]{64}",".+","sensors","'=<img/);
  await press(page, "Done");
  await page
    .getByRole("button", { name: /^Void token/ })
    .first()
    .click();
  await press(dialog, "Void");
  await expect(page.getByRole("row").nth(1)).toContainText(`=${MARKUP}Void`);
  await expect(page.locator("main :focus")).toHaveCount(1);
  expect((await client.listTokens({ name, limit: 1 })).items[0].status).toBe("void");

  await orderTokens(page);
  await expect(dialog).toContainText("Made 1 token");
  await page.evaluate(() => history.back());
  await press(dialog, "Discard them");
  await expect(dialog).toBeHidden();
  await expect(page.locator("main :focus")).toHaveCount(1);
});

test("imports take files as users have them, and a secret in the wrong field is not sent", async () => {
  const { page, client } = await openConsole("server");
  const sent = watchChanges(page);
  const dialog = page.getByRole("dialog");
  await goTo(page, "Groups");
  await press(page, "Import");
  await dialog.getByLabel("Name", { exact: true }).fill("partner");
  const asHeader = ENCODINGS["UTF-16"](TEXT_FORMS["a C header"](vectors.group));
  await giveFile(dialog, "All files at once", new Uint8Array(96).fill(1), "photo.jpg");
  await expect(dialog).toContainText("only its size suggests a PrivRL: photo.jpg");
  await giveFile(dialog, "Group key", asHeader);
  await expect(dialog).toContainText("Nothing authenticates this group");
  await giveFile(dialog, "SigRL", vectors.key);
  await press(dialog, "Import group");
  await expect(dialog.getByRole("alert")).toContainText(/member key, not a SigRL/);
  await expect(dialog.getByRole("button", { name: "Choose a file: SigRL" })).toBeFocused();
  await expectSoundLooks(page, "groups-import");

  await press(dialog, "Clear: SigRL");
  await giveFile(dialog, "Group key", (await daa.createIssuer()).group);
  await giveFile(dialog, "PrivRL", "1f".repeat(32));
  await press(dialog, "Import group");
  await expect(dialog).toContainText("The PrivRL has the size of a secret key");
  expect(sent).toEqual([]);
  await dialog.getByRole("switch").click();
  await press(dialog, "Import group");
  await expect(page.getByText("This group has no CA")).toBeVisible();
  expect((await client.getGroup({ name: "partner" })).lists.privRl.count).toBe(1);

  const issuer = await hostOnServer();
  const made = await issuer.client.createGroup({ name: "far", basename: Buffer.from("shop") });
  const cwd = scratchFolder();
  shell("anonattest group export far --out . && mv pubkey.bin renamed", cwd, issuer.env);
  const paths = readdirSync(cwd).map((file) => join(cwd, file));
  await importGroup(page, { name: "far", basename: "shop", paths });
  const archive = await exportGroup(page);
  expect(Object.keys(filesOfZip(archive))).toHaveLength(6);
  await manage(page, "Remove");
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["partner"]);
  await importGroup(page, { name: "again", basename: "shop", paths: archive.path });
  const again = await client.getGroup({ name: "again" });
  expect(again).toMatchObject({ id: made.id, caFingerprint: made.caFingerprint });
  expect(Object.keys(again.lists).sort()).toEqual(Object.keys(made.lists).sort());
});

test("chips and makers are allowed and removed, also in a group that then needs recovery", async () => {
  const name = "locks";
  const cwd = scratchFolder();
  shell(
    `anonattest group create locks --scheme daa --data old
    anonattest backup --out backup --data old
    mkdir -m 700 new && cp old/master.key new && anonattest restore backup --data new`,
    cwd,
  );
  const server = await startServer({
    location: { data: join(cwd, "new") },
    args: ["--workers", "0"],
  });
  const { page, client } = await signInTo(server);
  await openGroup(page, name);
  await expect(page.getByRole("button", { name: /Export|Manage/ })).toHaveCount(0);
  const recovery = await page.getByText("--floor VERSION").textContent();
  shell(recovery.replace("VERSION", "7"), cwd, server.env);
  expect((await client.getGroup({ name })).status).toBe("active");

  const dialog = page.getByRole("dialog");
  const [one, other] = ["a1", "b2"].map((byte) => byte.repeat(32));
  await openTab(page, "Chips");
  await press(page, "Allow chips");
  await dialog.getByRole("textbox", { name: "Fingerprints" }).fill(`${"A1:".repeat(31)}A1`);
  await giveFile(dialog, "Text or CSV file", ENCODINGS["UTF-16"](`serial,fingerprint\n7,${other}`));
  await dialog.getByLabel("Keys for each chip").fill("3");
  await press(dialog, "Allow");
  await expect(page.getByRole("row").filter({ hasText: "3 keys" })).toHaveCount(2);

  const { certificate, privateKey } = makeCa("Acme");
  const sent = watchChanges(page);
  await press(page, "Allow chips");
  await dialog.getByRole("radio", { name: "A maker’s root" }).check();
  const secret = privateKey.export({ type: "pkcs8", format: "pem" });
  await giveFile(dialog, "Root certificates", toPem(certificate) + secret);
  await press(dialog, "Allow");
  await expect(dialog).toContainText("Keep that key secret");
  expect(sent).toEqual([]);
  await giveFile(dialog, "Root certificates", toPem(certificate));
  await press(dialog, "Allow");
  await expect(page.getByRole("row", { name: /Maker’s root.*Acme/ })).toBeVisible();

  await page.getByRole("button", { name: /^Remove a1a1/ }).click();
  await press(dialog, "Remove");
  await expect(page.getByRole("row")).toHaveCount(3);
  const left = (await client.listEndorsements({ name })).items.map((item) => item.fingerprint);
  expect(left).toContain(other);
  expect(left).not.toContain(one);
});
