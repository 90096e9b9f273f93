// On BLS12-381 a list's points are validated once, and none goes without.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";

const curve = "bls12-381";
const basename = "shop";
const POINT_BYTES = 48;
/** (0, 2) is on the curve, and has order 3. */
const OUTSIDE = Uint8Array.of(0x80, ...new Uint8Array(POINT_BYTES - 1));
const BAD_ENTRY = { reason: "list-entry" };

describe.each([
  ["EPID", "sigRl", epid],
  ["EPID", "verifierRl", epid],
  ["DAA", "verifierRl", daa],
])("%s's %s", async (_, kind, sdk) => {
  const issuer = await sdk.createIssuer({ curve });
  const { group } = issuer;
  const terms = { kind, group, basename };
  const signatures = [];
  while (signatures.length < 4) {
    const member = await sdk.createMember({ group, key: issuer.issueKey() });
    signatures.push({ signature: member.sign("", { basename }) });
  }

  async function fileOf(members, version, spoilt = undefined) {
    const list = await sdk.createRevocationList(terms);
    list.add(members.map((index) => signatures[index]));
    list.setVersion(version);
    const file = list.toBytes();
    if (spoilt === undefined) return file;
    const after = (members.length - 1 - spoilt) * list.entries()[0].length;
    file.set(OUTSIDE, file.length - after - POINT_BYTES);
    return file;
  }

  test("is edited without validating it, only if its entries are trusted", async () => {
    const file = await fileOf([0, 1], 1, 0);
    await expect(sdk.createRevocationList({ ...terms, file })).rejects.toMatchObject(BAD_ENTRY);
    const list = await sdk.createRevocationList({ ...terms, file, trustEntries: true });
    expect(list.add(signatures[2])).toBe(1);
    const [spoilt] = list.entries();
    list.remove({ entry: spoilt });
    expect(() => list.add({ entry: spoilt })).toThrow(expect.objectContaining(BAD_ENTRY));
    const cut = { ...terms, file: file.subarray(0, -1), trustEntries: true };
    await expect(sdk.createRevocationList(cut)).rejects.toMatchObject({ code: "malformed" });
  });

  test("replaces a verifier's only if each new point is sound, wherever it stands", async () => {
    const verifier = await sdk.createVerifier({
      group,
      basename,
      [kind]: await fileOf([0, 1, 2], 1),
    });
    for (const members of [
      [0, 1, 2, 3],
      [3, 0, 1, 2],
      [0, 2, 3],
      [2, 1],
    ]) {
      for (const spoilt of members.keys()) {
        const file = await fileOf(members, 2, spoilt);
        expect(() => verifier.update({ [kind]: file })).toThrow(expect.objectContaining(BAD_ENTRY));
      }
    }
    verifier.update({ [kind]: await fileOf([0, 2, 3], 2) });
  });

  if (sdk === epid && kind === "verifierRl") return; // which no CA signs

  test("keeps its signer and its group", async () => {
    const [ca, other] = [await sdk.createCa(), await sdk.createCa()];
    const trusting = (more) => sdk.createRevocationList({ ...terms, trustEntries: true, ...more });
    const list = await trusting({ file: await fileOf([0, 1], 1, 1) });
    const file = ca.signList(list);
    const underCa = { group: ca.sign("group", group), ca: ca.certificate };
    expect((await trusting({ ...underCa, file })).entries()).toEqual(list.entries());
    await expect(trusting({ ...underCa, file: other.signList(list) })).rejects.toMatchObject({
      reason: "ca-signature",
    });
    const stranger = await sdk.createIssuer({ curve });
    await expect(trusting({ group: stranger.group, file })).rejects.toMatchObject({
      reason: "list-other-group",
    });
  });
});

test("EPID's signList takes only a list that a CA signs", async () => {
  const [ca, { group }] = [await epid.createCa(), await epid.createIssuer()];
  const list = await epid.createRevocationList({ kind: "privRl", group });
  const opening = { type: "privRl", file: ca.signList(list), ca: ca.certificate };
  expect(await epid.openSignedFile(opening)).toEqual(list.toBytes());
  expect(() => ca.signList(list.toBytes())).toThrow(TypeError);
  const pseudonyms = await epid.createRevocationList({ kind: "verifierRl", group, basename });
  expect(() => ca.signList(pseudonyms)).toThrow("never signed");
});
