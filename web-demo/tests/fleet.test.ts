import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { key } from "../../tests/support/vectors.ts";
import { MOST_DEVICES, readyDevices } from "../src/fleet/device.ts";
import { copyKey } from "../src/fleet/keys.ts";
import { freeDeviceName } from "../src/fleet/names.ts";

const FIXTURES = new URL("../../device-sim/tests/app/format-1/", import.meta.url);

function copyFrom(fixture, scheme = "epid", curve = "fp256bn") {
  const file = new URL(`${fixture}.bin.gz`, FIXTURES);
  const flash = new Uint8Array(gunzipSync(readFileSync(file)));
  const database = { slot: () => ({ load: () => flash }) };
  return copyKey({
    database,
    device: { id: "lamp", enrolsOn: "firmware" },
    group: { scheme, curve },
  });
}

test("a key is read from a member's flash, and not from one that is still joining", async () => {
  expect(await copyFrom("member")).toEqual({ key });
  await expect(copyFrom("joining")).rejects.toThrow("lamp has no key yet");
});

test.each([
  ["epid", epid, "member", "group"],
  ["daa", daa, "daa-member", "daaGroup"],
])("a key of %s on BLS12-381 is read as a file that loads", async (scheme, sdk, fixture, field) => {
  const facts = JSON.parse(readFileSync(new URL("bls12-381.json", FIXTURES), "utf8"));
  const copy = await copyFrom(`bls12-381-${fixture}`, scheme, "bls12-381");
  const member = await sdk.createMember({ group: Buffer.from(facts[field], "hex"), ...copy });
  expect(member.curve).toBe("bls12-381");
});

test("a full fleet has a name for each device", () => {
  const names = [];
  while (names.length < MOST_DEVICES) names.push(freeDeviceName(names));
  expect(new Set(names.filter(Boolean)).size).toBe(MOST_DEVICES);
});

test.each([
  [true, {}, {}],
  [true, {}, { status: "revoked" }],
  [true, { isEnrolled: false }, {}],
  [false, { isEnrolled: false }, { status: "revoked" }],
  [false, { enrolsOn: "firmware" }, {}],
  [false, {}, { status: "disabled" }],
  [false, {}, { status: "held" }],
  [false, {}, { id: "another" }],
])("readiness is %s for a device with %j in a group with %j", (isReady, ofDevice, ofGroup) => {
  const group = { name: "lamps", id: "01", status: "active" };
  const device = { group, enrolsOn: "core", isEnrolled: true, ...ofDevice };
  expect(readyDevices([device], [{ ...group, ...ofGroup }])).toHaveLength(Number(isReady));
});
