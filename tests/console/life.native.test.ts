// The whole life of a group, by clicks alone, over a server and from a static folder.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { anonattest, scratchFolder } from "../support/processes.ts";
import * as devices from "./steps/devices.ts";
import * as groups from "./steps/groups.ts";
import { goTo, press } from "./steps/page.ts";
import { downloadFile, openRevocation } from "./steps/revocation.ts";
import { expectVerdict, fillFromGroup } from "./steps/verify.ts";
import { downloaded, expect, MODES, openConsole } from "./support/console.ts";

const STORIES = [
  {
    scheme: "epid",
    by: "signature",
    refusal: "Revoked signature",
    list: "sigrl.bin",
    flag: "--sig-rl",
  },
  { scheme: "daa", basename: "shop.example", by: "pseudonym", refusal: "Revoked pseudonym" },
];

/** Signs with each key, and verifies against the files in the folder. */
function verdictsOfCli(cwd, { flag, list }, keys) {
  const common = ["--group", "pubkey.bin", "--ca", "cacert.bin", "--msg", "hello"];
  if (flag) common.push(flag, list);
  return keys.map((name) => {
    const signing = ["sign", ...common, "--key", `${name}.key`, "--out", `${name}.sig`];
    expect(anonattest(signing, { cwd })).toMatchObject({ exit: 0 });
    const verifying = ["verify", ...common, "--priv-rl", "privrl.bin", "--sig", `${name}.sig`];
    return anonattest(verifying, { cwd }).stdout.split("\n")[0];
  });
}

async function live(page, story) {
  const { scheme, basename, by, refusal } = story;
  const name = `${scheme}-sensors`;
  const cwd = scratchFolder();
  const save = (file, bytes) => writeFileSync(join(cwd, file), bytes);

  await groups.createGroup(page, { name, scheme, basename });
  const [issued] = Object.values(groups.filesOfZip(await groups.issueKeys(page, { count: 1 })));
  save("issued.key", issued);

  await goTo(page, "Devices");
  const [careless, honest] = await devices.addDevices(page, name, 2);
  await devices.attestDevice(page, careless, "Valid");
  await devices.addFirmwareDevice(page, name);
  await devices.attestOnFirmware(page, "Valid");
  await devices.revokeDevice(page, by);
  await page.reload();
  await devices.firmwareIdle(page);
  await devices.attestOnFirmware(page, refusal);

  await goTo(page, "Devices");
  const leak = await devices.leakKey(page, careless);
  save("leaked.key", (await downloaded(page, () => press(leak, /^Download the key/))).bytes);
  await devices.revokeLeakedKey(page);
  await expect(devices.deviceRow(page, careless)).toContainText("Revoked key");
  await devices.attestDevice(page, honest, "Valid");

  await groups.openGroup(page, name);
  const exported = groups.filesOfZip(await groups.exportGroup(page));
  for (const [file, bytes] of Object.entries(exported)) save(file, bytes);
  await openRevocation(page, name);
  expect((await downloadFile(page, "privrl.bin")).bytes).toEqual(
    Buffer.from(exported["privrl.bin"]),
  );
  expect(verdictsOfCli(cwd, story, ["issued", "leaked"])).toEqual(["valid", "revoked-key"]);

  if (basename) return;
  await goTo(page, "Verify");
  await fillFromGroup(page, name);
  await goTo(page, "Audit log");
  await goTo(page, "Verify");
  const signature = readFileSync(join(cwd, "leaked.sig"));
  await expectVerdict(page, "Revoked key", { signature, message: "hello" });
}

test.each(MODES)("EPID and DAA groups live their whole life in the mode %s", async (mode) => {
  const { page } = await openConsole(mode);
  for (const story of STORIES) await live(page, story);

  await goTo(page, "Overview");
  await page.reload();
  // EPID's firmware found itself on the SigRL, and so sent nothing. Each leak had an impostor.
  const totals = page.getByRole("list", { name: "Totals by verdict" }).getByRole("listitem");
  await expect(totals).toHaveText(["Valid 8", "Revoked key 2", "Revoked pseudonym 1"]);
  await goTo(page, "Audit log");
  await page.getByLabel("Event").selectOption("Revocations");
  await expect(page.locator("tbody strong")).toHaveText(
    ["key", "pseudonym", "key", "signature"].map((what) => `Revoked by ${what}`),
  );
});
