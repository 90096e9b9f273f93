import { createMember, createRevocationList, createVerifier } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { fc } from "../../../tests/support/properties.ts";
import {
  basename,
  ca,
  group,
  key,
  message,
  toHex,
  vector,
} from "../../../tests/support/vectors.ts";

const member = await createMember({ group, key });
const signature = member.sign(message, { basename });

test.each([
  ["privRl", "sha256/privrl-3.bin"],
  ["sigRl", "sha256/sigrl-5.bin"],
  ["groupRl", "grouprl-other-groups.bin"],
  ["verifierRl", "sha256/verifierrl-split-member.bin"],
])("a %s rebuilt from its entries has the known bytes", async (kind, name) => {
  const file = vector(name);
  const bare = kind === "verifierRl" ? file : file.subarray(4, -64);
  const opened = await createRevocationList({ kind, group, ca, basename, file });
  const rebuilt = await createRevocationList({ kind, group, basename });
  expect(rebuilt.add(opened.entries().map((entry) => ({ entry })))).toBe(opened.count);
  rebuilt.setVersion(opened.version);
  expect([opened.toBytes(), rebuilt.toBytes()]).toEqual([bare, bare]);
});

test.each([
  ["privRl", { key }, "revoked-key"],
  ["groupRl", { groupId: member.groupId }, "revoked-group"],
  ["verifierRl", { signature }, "revoked-pseudonym"],
  ["verifierRl", { pseudonym: toHex(signature.subarray(64, 128)) }, "revoked-pseudonym"],
])("a %s revokes, and lifts (%#)", async (kind, revocation, status) => {
  const list = await createRevocationList({ kind, group, basename });
  const state = async () => {
    const verifier = await createVerifier({ group, basename, [kind]: list.toBytes() });
    return [list.version, verifier.verify(signature, message).status];
  };
  expect(await state()).toEqual([0, "valid"]);
  expect([list.add(revocation), list.add(revocation)]).toEqual([1, 0]);
  expect(await state()).toEqual([1, status]);
  expect([list.remove(revocation), list.remove(revocation)]).toEqual([1, 0]);
  expect(await state()).toEqual([2, "valid"]);
});

test("a SigRL stops the signer of its entry, and nobody else", async () => {
  const list = await createRevocationList({ kind: "sigRl", group });
  list.add({ signature });
  const sigRl = list.toBytes();
  const listed = await createMember({ group, key, sigRl });
  const other = await createMember({ group, key: vector("sha256/member-split.bin"), sigRl });
  expect(thrownBy(() => listed.sign("")).code).toBe("revoked-signature");
  expect((await createVerifier({ group, sigRl })).verify(other.sign(""), "").status).toBe("valid");
});

test("a compressed key is revoked by the secret that it expands to", async () => {
  const list = await createRevocationList({ kind: "privRl", group });
  list.add({ key: vector("sha256/member-compressed.bin") });
  expect(list.entries()).toEqual([vector("sha256/member-decompressed.bin").subarray(112)]);
});

test.each([
  ["privRl", { key }, { key: vector("sha384/member.bin") }, { reason: "key-other-group" }],
  ["privRl", { key }, { entry: new Uint8Array(32).fill(255) }, { reason: "list-entry" }],
  ["privRl", { key }, { signature }, { name: "TypeError" }],
  ["privRl", { key }, {}, { name: "TypeError" }],
  ["sigRl", { signature }, { signature: vector("sigs/b-off-curve.bin") }, { reason: "list-entry" }],
  ["sigRl", { signature }, { signature: signature.subarray(1) }, { reason: "signature-size" }],
  ["verifierRl", { signature }, { signature: member.sign("") }, { reason: "basename-mismatch" }],
])("a refused change to a %s does nothing (%#)", async (kind, good, bad, error) => {
  const list = await createRevocationList({ kind, group, basename });
  expect(thrownBy(() => list.add([good, bad]))).toMatchObject(error);
  expect([list.version, list.count]).toEqual([0, 0]);
});

test("a version never falls or wraps", async () => {
  const list = await createRevocationList({ kind: "groupRl" });
  list.setVersion(2 ** 32 - 1);
  expect(thrownBy(() => list.setVersion(5)).reason).toBe("list-older");
  expect(() => list.add({ groupId: member.groupId })).toThrow(RangeError);
  expect([list.version, list.count]).toEqual([2 ** 32 - 1, 0]);
});

test.each([
  [{ kind: "sigRl", group, file: undefined }, { name: "TypeError" }],
  [{ kind: "sigRl", group, file: vector("sha384/sigrl-1.bin") }, { reason: "list-other-group" }],
  [
    { kind: "groupRl", ca: vector("other-ca.bin"), file: vector("grouprl-0.bin") },
    { code: "untrusted" },
  ],
  [
    {
      kind: "verifierRl",
      group,
      basename: "other",
      file: vector("sha256/verifierrl-split-member.bin"),
    },
    { reason: "list-other-basename" },
  ],
])("a missing or foreign file is not continued (%#)", async (options, error) => {
  await expect(createRevocationList(options)).rejects.toMatchObject(error);
});

test("any sequence of changes behaves like an ordered set", async () => {
  // Few values, with equal tails, so that repeats and near misses are common.
  const groupId = fc
    .tuple(fc.nat(3), fc.nat(2))
    .map(([head, tail]) => `${head}${"0".repeat(30)}${tail}`);
  const change = fc.tuple(fc.constantFrom("add", "remove"), fc.array(groupId, { maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(fc.array(change), async (changes) => {
      const list = await createRevocationList({ kind: "groupRl" });
      const model = new Set();
      for (const [method, ids] of changes) {
        const [size, version] = [model.size, list.version];
        for (const id of ids) model[method === "add" ? "add" : "delete"](id);
        expect(list[method](ids.map((id) => ({ groupId: id })))).toBe(Math.abs(model.size - size));
        expect(list.version).toBe(version + (model.size === size ? 0 : 1));
        expect(list.entries().map(toHex)).toEqual([...model]);
      }
    }),
  );
});
