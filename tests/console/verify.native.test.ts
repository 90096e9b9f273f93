import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMember } from "@anonattest/sdk/epid";
import { test } from "vitest";
import { repeatedList } from "../support/forms.ts";
import { scratchFolder } from "../support/processes.ts";
import { ca, group, key, toHex, vector } from "../support/vectors.ts";
import { button, goTo } from "./steps/page.ts";
import {
  clearAll,
  expectVerdict,
  fillFromGroup,
  giveInputs,
  resultOf,
  textBox,
  tryExample,
  verdictOf,
} from "./steps/verify.ts";
import { expect, openBrowser, openConsole } from "./support/console.ts";
import { hostStatically } from "./support/hosts.ts";
import { expectSoundLooks } from "./support/looks.ts";

const member = await createMember({ group, key });
const check = (page, name) =>
  resultOf(page)
    .getByRole("listitem")
    .filter({ has: page.getByText(name, { exact: true }) });

async function drop(target, files) {
  const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  const dataTransfer = await target.page().evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await target.dispatchEvent("drop", { dataTransfer });
}

test("the examples run in a second tab, which fetches only the console's own code", async () => {
  const { context, page: first, url, visit } = await openBrowser((await hostStatically()).url);
  const requests = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await visit("/verify");
  await button(first, "Fill from a group").click();
  await expect(first.getByRole("dialog")).toContainText("no group yet");
  const page = await context.newPage();
  await page.goto(`${url}#/verify`);
  await expect(resultOf(page)).toContainText("Nothing to verify yet");
  await expectSoundLooks(page, "verify-empty");

  await button(page, "Try EPID 2.0").click();
  await expect(verdictOf(page)).toHaveText("Valid");
  await expect(check(page, "SigRL")).toContainText(/Passed.*Version 1, 1 entry/);
  await expect(page.getByRole("list", { name: "Fields" })).toContainText(
    /TBlinded credential\w{6}…/,
  );
  await textBox(page, "Message").press("End");
  await textBox(page, "Message").press("Enter");
  await expect(verdictOf(page)).toBeHidden();
  await expectVerdict(page, "Invalid");
  await expect(resultOf(page)).toContainText("holds for this message without its final line end");
  await expect(check(page, "PrivRL")).toContainText("Not reached");

  await tryExample(page, "EPID 2.0 on FP256BN: a revoked key");
  await expect(check(page, "PrivRL")).toContainText(/Failed.*entry 2/);
  await page.getByText("The proofs").click();
  await expectSoundLooks(page, "verify-revoked");

  expect(requests.join()).not.toMatch(/bls12-381/);
  await tryExample(page, "ECC-DAA on BLS12-381: two that link");
  await expect(verdictOf(page)).toHaveText("Linked");
  await expect(check(page, "SigRL")).toContainText("Not applicable");
  await expectSoundLooks(page, "verify-linked");
  await expectVerdict(page, "Invalid", { nonce: "00" });

  await expect(button(page, "Fill from a group")).toBeHidden();
  const isOwnCode = (line) =>
    /^(|assets\/[\w.-]+\.(js|css|woff2)|favicon\.svg)$/.test(line.replace(`GET ${url}`, "")) &&
    !/sqlite|authority/.test(line);
  expect(requests.filter((line) => !isOwnCode(line))).toEqual([]);
  expect(requests.join()).toContain("verify.worker");
  expect(requests.join()).toMatch(/bls12-381/);
});

test("files find their fields, secrets stay hidden, and long work stops", async () => {
  const { page, client } = await openConsole("server");
  await client.importGroup({ name: "lamps", publicKey: group, ca });
  await goTo(page, "Verify");
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await button(page, "Verify").click();
  await expect(resultOf(page)).toContainText("No file was given for “Group key” and “Signature”");

  const text = "one\r\ntwo\r\n";
  await drop(page.getByText("Drop a file").first(), {
    "a.txt": toHex(member.sign(text)),
    "<b>b.txt": text,
    "c.bin": vector("sha256/group-bare.bin"),
    "d.bin": repeatedList(key.slice(0, 16), [], 0),
    "e.bin": key,
  });
  const alert = (words) => page.getByRole("alert").filter({ hasText: words });
  await expect(page.getByText("<b>b.txt went to “Message”, as a guess")).toBeVisible();
  await expect(alert("e.bin was not used")).toContainText("This is a member key");
  await expectVerdict(page, "Valid");
  await expect(resultOf(page)).toContainText(/Nothing was authenticated.*No revocation list/);
  await expectSoundLooks(page, "verify-dropped");
  await button(alert("Where does d.bin go?"), "PrivRL").click();
  await expect(verdictOf(page)).toBeHidden();
  await expectVerdict(page, "Valid");
  await expect(check(page, "PrivRL")).toContainText("Passed");

  await page.getByLabel("Form of: Message").selectOption("text");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await textBox(page, "Message").press("ControlOrMeta+V");
  await expect(page.getByText("10 bytes, counting a final line end")).toBeVisible();
  await expectVerdict(page, "Valid");

  const secret = toHex(key.slice(-32));
  await button(page, "Paste: SigRL").click();
  await textBox(page, "Text of: SigRL").fill(toHex(key));
  await expect(button(page, "Choose a file: SigRL")).toBeFocused();
  await textBox(page, "Message").fill(toHex(key));
  await expect(alert("This is a member key. Verifying needs no secret, and it")).toHaveCount(2);
  await expectVerdict(page, "Malformed");
  await expect(resultOf(page)).toContainText("“SigRL” cannot be used");
  expect(await page.content()).not.toContain(secret);

  await clearAll(page);
  const privRl = join(scratchFolder(), "privrl.bin");
  writeFileSync(privRl, repeatedList(key.slice(0, 16), new Uint8Array(32).fill(1), 2_000_000));
  await page.getByLabel("Several files").setInputFiles(privRl);
  await expect(page.getByText("2,000,000 entries")).toBeVisible();
  await giveInputs(page, { group, signature: member.sign("hello"), message: "hello" });
  await button(page, "Verify").click();
  await expect(resultOf(page)).toContainText("Step 3 of 3");
  await button(resultOf(page), "Stop").click();
  await expect(resultOf(page)).toContainText("Not verified yet");
  expect(requests.filter((address) => !address.includes("/assets/"))).toEqual([]);

  await fillFromGroup(page, "lamps");
  await expectVerdict(page, "Valid");
  await expect(check(page, "CA")).toContainText("Passed");
});
