// The agent with the firmware, built for this computer, and with swtpm.

import { createAgent, deviceSigner, hostedSigner } from "@anonattest/client";
import { Device } from "@anonattest/device-sim";
import { createTpmSigner } from "@anonattest/sdk/daa";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { NativeBoard } from "../../../device-sim/tests/support/native.ts";
import { startSwtpm } from "../../../tests/support/swtpm.ts";
import { BOTH_CURVES, CURVES, KINDS, otherThan } from "../../authority/tests/support/devices.ts";
import { openTestAuthority } from "../../authority/tests/support.ts";
import { expectJoinThroughFiles, expectWholeLife } from "./scenarios.ts";
import { newDevice, newGroup, newMember } from "./support.ts";

let authority: Awaited<ReturnType<typeof openTestAuthority>>;
beforeAll(async () => {
  authority = await openTestAuthority();
});

async function newBoard(curve = "fp256bn") {
  const device = new Device(await new NativeBoard({ curve }).link());
  onTestFinished(() => device.close());
  return device;
}

const onBoard = async (curve, options) => deviceSigner(await newBoard(curve), options);

async function inTpm() {
  const { name: tpm } = await startSwtpm();
  return hostedSigner(async (issuerName) => {
    const signer = await createTpmSigner({ tpm, issuerName });
    onTestFinished(() => signer.close());
    return signer;
  });
}

describe.each([
  ...CURVES.flatMap((curve) => [
    ["epid", curve, "a board", onBoard],
    ["daa", curve, "a board", onBoard],
    ["daa", curve, "a board that is a signer alone", () => onBoard(curve, { signerOnly: true })],
  ]),
  ["daa", "fp256bn", "a TPM", inTpm],
])("%s on %s in %s", (scheme, curve, _, open) => {
  test("lives a whole life", async () =>
    expectWholeLife(authority, { scheme, curve }, await open(curve)));
  test("joins through files", async () =>
    expectJoinThroughFiles(authority, { scheme, curve }, await open(curve)));
});

test.each(KINDS)(
  "a board of the other curve than %s on %s spends no token",
  async (scheme, curve) => {
    const group = await newGroup(authority, { scheme, curve });
    const { agent, line } = await newDevice(authority, { signer: await onBoard(otherThan(curve)) });
    const enrolling = agent.enrol({ name: group.name, token: await group.newToken() });
    await expect(enrolling).rejects.toThrow(BOTH_CURVES);
    expect(line.requests.map(({ route }) => route)).toEqual(["key"]);
  },
);

test.each(KINDS)(
  "a board takes a bulk key of %s on %s, and a new state adopts it",
  async (scheme, curve) => {
    const { name, newKey } = await newGroup(authority, { scheme, curve });
    const signer = await onBoard(curve);
    const [first, heir] = [
      await newDevice(authority, { signer }),
      await newDevice(authority, { signer }),
    ];
    await expect(heir.agent.adopt({ name })).rejects.toMatchObject({ reason: "not-enrolled" });
    await first.agent.adopt({ name, key: await newKey() });
    expect(first.store.fields).not.toHaveProperty("saved");
    await heir.agent.adopt({ name });
    expect((await heir.agent.attest()).status).toBe("valid");
  },
);

test("a board keeps the terms that it has for the group", async () => {
  const [group, device] = [await newGroup(authority, { scheme: "daa" }), await newBoard()];
  await device.daa.provision({
    group: group.publicKey,
    issuerName: "",
    counter: 7,
    signerOnly: true,
  });
  await device.daa.hello();
  const { agent } = await newMember(authority, group, { signer: deviceSigner(device) });
  expect((await agent.attest()).status).toBe("valid");
  expect((await device.identify()).daa.counter).toBe(7);
});

test("enrolling never erases a board's key", async () => {
  const [first, second] = [await newGroup(authority), await newGroup(authority)];
  const signer = await onBoard();
  const member = await newMember(authority, first, { signer });
  for (const group of [first, second]) {
    await expect(newMember(authority, group, { signer })).rejects.toMatchObject({
      code: "key-present",
    });
  }
  expect((await member.agent.attest()).status).toBe("valid");
  const stranger = await createAgent({
    client: authority.client,
    store: member.store,
    signer: await onBoard(),
  });
  await expect(stranger.attest()).rejects.toMatchObject({ reason: "other-signer" });
});
