// BLS12-381 on every page. Both modes run one authority and the same workers, so each has a scheme.

import { createMember } from "@anonattest/sdk/epid";
import { test } from "vitest";
import { group, key } from "../support/vectors.ts";
import * as devices from "./steps/devices.ts";
import * as groups from "./steps/groups.ts";
import { goTo, region } from "./steps/page.ts";
import { giveEvidence, openRevocation } from "./steps/revocation.ts";
import { expectVerdict, fillFromGroup } from "./steps/verify.ts";
import { expect, openConsole } from "./support/console.ts";

const name = "meters";
const curve = "BLS12-381";
const BOTH_CURVES = /FP256BN.*BLS12-381/;

test("an EPID group in the demo revokes and verifies, and refuses FP256BN's files", async () => {
  const { page } = await openConsole("static");
  await groups.createGroup(page, { name, curve });
  await expect(region(page, "Details")).toContainText(`Curve${curve}`);
  const [issued] = Object.values(groups.filesOfZip(await groups.issueKeys(page, { count: 1 })));
  const files = groups.filesOfZip(await groups.exportGroup(page));
  const member = await createMember({ group: files["pubkey.bin"], key: issued });
  const foreign = (await createMember({ group, key })).sign("hello");

  await goTo(page, "Verify");
  await fillFromGroup(page, name);
  await expectVerdict(page, "Valid", { signature: member.sign("hello"), message: "hello" });
  await expectVerdict(page, "Malformed", { signature: foreign });
  await expect(region(page, "Result")).toContainText(BOTH_CURVES);

  await goTo(page, "Devices");
  const [device] = await devices.addDevices(page, name, 1);
  await expect(devices.deviceRow(page, device)).toContainText(`EPID 2.0 on ${curve}`);
  await devices.attestDevice(page, device, "Valid");
  await devices.revokeDevice(page, "signature", device);
  await expect(devices.deviceRow(page, device)).toContainText("Revoked signature");

  await openRevocation(page, name);
  await giveEvidence(page, "A leaked key", { files: { "Member key": key } });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(BOTH_CURVES);
});

test("a DAA group on a server has its leaked key revoked, and boots its own firmware", async () => {
  const { page } = await openConsole("server");
  await groups.createGroup(page, { name, scheme: "daa", curve });
  await goTo(page, "Devices");
  const [device] = await devices.addDevices(page, name, 1);
  await expect(await devices.leakKey(page, device)).toContainText("Anyone with this key");
  await devices.revokeLeakedKey(page);
  await expect(devices.deviceRow(page, device)).toContainText("Revoked key");

  // The other curve's firmware would not be sent the group. The rest is slow to simulate.
  await devices.orderFirmwareDevice(page, name);
  await expect(region(page, "Firmware")).toContainText(`No accelerator serves ${curve}`);
  await expect(page.getByRole("progressbar", { name: /^daa-provision: / })).toBeVisible();
});
