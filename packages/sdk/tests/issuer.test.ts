import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { createIssuer, createJoin, createMember, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn, on } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { ca, flipBit, fromHex, toHex, vector, vectorPath } from "../../../tests/support/vectors.ts";

const { requests } = JSON.parse(readFileSync(vectorPath("join.json"), "utf8"));

async function statusOfSignatureBy(files) {
  const signature = (await createMember(files)).sign("hello");
  return (await createVerifier({ group: files.group })).verify(signature, "hello").status;
}

describe.each(CURVES)("on %s", (curve) => {
  const { read, ca, group } = epidOn(curve);

  test("a join survives a bad credential and a restart, and ends wiped", async () => {
    const issuer = await createIssuer({ curve });
    const nonce = issuer.createNonce();
    const begun = await createJoin({ group: issuer.group });
    const credential = issuer.issueCredential(begun.createRequest(nonce), nonce);

    const join = await createJoin({ group: issuer.group, secret: begun.exportSecret() });
    expect(
      thrownBy(() => join.finish(flipBit(credential, 8 * (credential.length - 1)))),
    ).toMatchObject({
      reason: "key-invalid",
      input: "credential",
    });
    expect(await statusOfSignatureBy({ group: issuer.group, key: join.finish(credential) })).toBe(
      "valid",
    );
    expect(thrownBy(() => join.exportSecret()).reason).toBe("wiped");
  });

  test("an issuer loads again from its exported key", async () => {
    const first = await createIssuer({ curve, hash: on(curve, "sha384", "sha256") });
    const again = await createIssuer({ group: first.group, key: first.exportKey() });
    expect(again.groupId).toMatch(on(curve, /^0001[0-9a-f]{28}$/, /^0000[0-9a-f]{28}$/));
    expect(await statusOfSignatureBy({ group: first.group, key: again.issueKey() })).toBe("valid");
  });

  test("an issuer loaded from a signed group gives its bare form", async () => {
    const issuer = await createIssuer({ group, ca, key: read("issuer-key") });
    expect(issuer.group).toEqual(read("group-bare"));
  });

  test("another group's issuer key is refused", async () => {
    const loading = createIssuer({ group, key: read("other-issuer-key") });
    await expect(loading).rejects.toMatchObject({ reason: "key-other-group", input: "key" });
  });

  test.each([
    { group: undefined, key: undefined },
    { group },
    { hash: "md5" },
    { curve: "BLS12-381" },
    { curve: null },
    { hash: "sha256", groupId: new Uint8Array(16) },
    { groupId: "xyz" },
    { group, key: read("issuer-key"), hash: "sha256" },
  ])("a mistake does not make a new group (%#)", async (options) => {
    await expect(createIssuer({ curve, ...options })).rejects.toThrow(TypeError);
  });

  test("a nonce has 32 bytes, and a split key is never compressed", async () => {
    const issuer = await createIssuer({ curve });
    const join = await createJoin({ group: issuer.group });
    expect(() => join.createRequest(new Uint8Array(16))).toThrow(/nonce must have 32 bytes/);
    expect(() => issuer.issueKey({ split: true, compressed: true })).toThrow(TypeError);
  });
});

describe.each(requests)("join.json: $name", (join) => {
  const files = { group: vector(join.group), ca };
  const nonce = fromHex(join.issuerNonce);
  const loadIssuer = () =>
    createIssuer({ ...files, key: vector(`${dirname(join.group)}/issuer-key.bin`) });

  if (join.expect !== "valid") {
    test(`is ${join.expect}`, async () => {
      const issuer = await loadIssuer();
      const error = thrownBy(() => issuer.issueCredential(fromHex(join.request), nonce));
      expect(error).toMatchObject({ code: join.expect, input: "request" });
    });
    return;
  }

  const resume = () => createJoin({ ...files, split: join.split, secret: fromHex(join.f) });

  test("Intel's request gets a credential that signs", async () => {
    const credential = (await loadIssuer()).issueCredential(fromHex(join.request), nonce);
    const key = (await resume()).finish(credential);
    expect(await statusOfSignatureBy({ ...files, key })).toBe("valid");
  });

  test("our request has Intel's size and F, and the known credential makes the key", async () => {
    const ours = await resume();
    const request = toHex(ours.createRequest(nonce));
    expect([request.length, request.slice(0, 128)]).toEqual([
      join.request.length,
      join.request.slice(0, 128),
    ]);
    expect(toHex(ours.finish(fromHex(join.credential)))).toBe(join.credential + join.f);
  });
});

test("a chosen group id is used, if it names a hash", async () => {
  const groupId = "0003000000000000000000000000002a";
  expect((await createIssuer({ groupId })).groupId).toBe(groupId);
  await expect(createIssuer({ groupId: groupId.replace("3", "4") })).rejects.toMatchObject({
    reason: "group-hash",
    input: "groupId",
  });
});
