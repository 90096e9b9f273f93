import { createMember, createRevocationList, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { fc } from "../../../tests/support/properties.ts";
import { group, toHex, vector } from "../../../tests/support/vectors.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { read, ca, group, key, message, basename, bareOf, pseudonymOf } = epidOn(curve);

  const member = await createMember({ group, key });
  const signature = member.sign(message, { basename });

  test.each([
    ["privRl", "privrl"],
    ["sigRl", "sigrl"],
    ["groupRl", "grouprl"],
    ["verifierRl", "verifierrl"],
  ])("a %s rebuilt from its entries has the known bytes", async (kind, name) => {
    const file = read(name);
    const bare = kind === "verifierRl" ? file : bareOf(file);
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
    ["verifierRl", { pseudonym: toHex(pseudonymOf(signature)) }, "revoked-pseudonym"],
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
    const other = await createMember({ group, key: read("member-second"), sigRl });
    expect(thrownBy(() => listed.sign("")).code).toBe("revoked-signature");
    expect((await createVerifier({ group, sigRl })).verify(other.sign(""), "").status).toBe(
      "valid",
    );
  });

  test.each([
    ["privRl", { key }, { key: read("other-member") }, { reason: "key-other-group" }],
    ["privRl", { key }, { entry: new Uint8Array(32).fill(255) }, { reason: "list-entry" }],
    ["privRl", { key }, { signature }, { name: "TypeError" }],
    ["privRl", { key }, {}, { name: "TypeError" }],
    ["sigRl", { signature }, { signature: read("sig-b-order-3") }, { reason: "list-entry" }],
    [
      "sigRl",
      { signature },
      { signature: signature.subarray(0, -1) },
      { reason: "signature-size" },
    ],
    ["verifierRl", { signature }, { signature: member.sign("") }, { reason: "basename-mismatch" }],
  ])("a refused change to a %s does nothing (%#)", async (kind, good, bad, error) => {
    const list = await createRevocationList({ kind, group, basename });
    expect(thrownBy(() => list.add([good, bad]))).toMatchObject(error);
    expect([list.version, list.count]).toEqual([0, 0]);
  });

  test("a version never falls or wraps", async () => {
    const list = await createRevocationList({ kind: "groupRl", curve });
    list.setVersion(2 ** 32 - 1);
    expect(thrownBy(() => list.setVersion(5)).reason).toBe("list-older");
    expect(() => list.add({ groupId: member.groupId })).toThrow(RangeError);
    expect([list.version, list.count]).toEqual([2 ** 32 - 1, 0]);
  });

  test.each([
    [{ kind: "sigRl", group, file: undefined }, { name: "TypeError" }],
    [{ kind: "sigRl", group, file: read("other-sigrl") }, { reason: "list-other-group" }],
    [{ kind: "groupRl", ca: read("other-ca"), file: read("grouprl") }, { code: "untrusted" }],
    [
      {
        kind: "verifierRl",
        group,
        basename: "other",
        file: read("verifierrl"),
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
        const list = await createRevocationList({ kind: "groupRl", curve });
        const model = new Set();
        for (const [method, ids] of changes) {
          const [size, version] = [model.size, list.version];
          for (const id of ids) model[method === "add" ? "add" : "delete"](id);
          expect(list[method](ids.map((id) => ({ groupId: id })))).toBe(
            Math.abs(model.size - size),
          );
          expect(list.version).toBe(version + (model.size === size ? 0 : 1));
          expect(list.entries().map(toHex)).toEqual([...model]);
        }
      }),
    );
  });
});

test("a compressed key is revoked by the secret that it expands to", async () => {
  const list = await createRevocationList({ kind: "privRl", group });
  list.add({ key: vector("sha256/member-compressed.bin") });
  expect(list.entries()).toEqual([vector("sha256/member-decompressed.bin").subarray(112)]);
});
