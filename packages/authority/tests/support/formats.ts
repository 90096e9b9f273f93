// format-N/ has a store and its backup as that format's release wrote them. Their secrets protect
// nothing. The second is the first, with a session and a forgery that was counted but not kept.
// The third is the second, with groups on BLS12-381.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { FORMAT } from "../../src/store/migrations.ts";
import { skipSeconds } from "./clock.ts";
import { totalsOf } from "./counts.ts";
import { deviceWith, enrolDevice } from "./devices.ts";
import { historyOf } from "./histories.ts";

export const FORMATS = Array.from({ length: FORMAT }, (_, index) => index + 1);
export const fixture = (format, name) =>
  readFileSync(new URL(`../format-${format}/${name}`, import.meta.url));
export const FACTS = JSON.parse(fixture(1, "facts.json"));
const BLS_FACTS = JSON.parse(fixture(3, "facts.json"));
/** For each curve that the format has: its `groups`, EPID's and then DAA's, and a `joinResponse`. */
export const factsByCurve = (format) => (format < 3 ? [FACTS] : [FACTS, BLS_FACTS]);
export const groupsOf = (format) => factsByCurve(format).flatMap(({ groups }) => groups);
export const bytesOf = (base64) => new Uint8Array(Buffer.from(base64, "base64"));

/** So that nothing in it has expired. */
export const returnToItsDay = () => skipSeconds(Math.ceil((FACTS.madeAt - Date.now()) / 1000));

/** What both the store and its backup must keep. */
export async function expectWhole(client, format) {
  for (const period of ["hour", "month"]) {
    expect(await totalsOf(client, { period })).toEqual({
      valid: format < 3 ? 5 : 7,
      ...(format > 1 && { malformed: 1 }),
    });
  }
  expect((await historyOf(client, "daa", "privRl")).slice(-2)).toEqual([
    "1 revoke.key daa",
    "0 group.create daa",
  ]);
  for (const { name, keys, token, request, credential, attestation } of groupsOf(format)) {
    const devices = await Promise.all(keys.map((key) => deviceWith(client, name, bytesOf(key))));
    expect(await Promise.all(devices.map((device) => device.status()))).toEqual([
      "valid",
      "revoked-key",
      "revoked-pseudonym",
    ]);
    expect(await (await enrolDevice(client, name)).status()).toBe("valid");
    expect(await client.enrol({ name, token, request: bytesOf(request) })).toEqual({
      credential: bytesOf(credential),
    });
    expect((await client.listEntries({ name, list: "privRl" })).items).toMatchObject([
      { reason: "leaked" },
    ]);
    expect((await client.listAudit({ name, action: "revoke.key" })).items).toHaveLength(1);
    await client.revokePseudonym({ name, attestation });
    expect(await devices[0].status()).toBe("revoked-pseudonym");
  }
  for (const { groups } of factsByCurve(format)) {
    expect((await client.getGroup({ name: groups[0].name })).lists.sigRl.count).toBe(1);
  }
  if (format > 2) expect((await client.getGroup({ name: "revoked" })).status).toBe("revoked");
  expect((await client.listEndorsements({ name: "daa" })).items).toHaveLength(2);
}
