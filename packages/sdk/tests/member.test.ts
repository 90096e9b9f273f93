import { createMember, createVerifier, LIMITS } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn, on } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { flipBit, group, key, toHex, vector } from "../../../tests/support/vectors.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { read, ca, group, key } = epidOn(curve);

  const sigRl = read("sigrl");
  const verifier = await createVerifier({ group });

  test("signatures verify, and differ, before and after the tables are built", async () => {
    const member = await createMember({ group, key });
    const signatures = Array.from({ length: 6 }, () => member.sign("same"));
    for (const signature of signatures)
      expect(verifier.verify(signature, "same").status).toBe("valid");
    expect(new Set(signatures.map((signature) => toHex(signature.subarray(0, 64)))).size).toBe(6);
  });

  test("a member on the SigRL gets no signature", async () => {
    const member = await createMember({
      group,
      ca,
      sigRl,
      key: read("member-sig-revoked"),
    });
    const refusal = { code: "revoked-signature", reason: "member-listed" };
    expect(thrownBy(() => member.sign("hello"))).toMatchObject(refusal);
    expect(thrownBy(() => member.sign("hello", { presignature: member.presign() }))).toMatchObject(
      refusal,
    );
  });

  test.each([
    [{ key: key.subarray(0, -1) }, "key-size", "key"],
    [{ key: read("other-member") }, "key-other-group", "key"],
    [{ key: flipBit(key, 8 * (key.length - 1)) }, "key-invalid", "key"],
    [{ key, ca, sigRl: flipBit(sigRl, 8 * (sigRl.length - 1)) }, "ca-signature", "sigRl"],
    [{ key, sigRl: read("sigrl-entry-plus-order-3") }, "list-entry", "sigRl"],
    [{ key, sigRl: read("other-sigrl") }, "list-other-group", "sigRl"],
  ])("an unsound key or list is refused (%#)", async (options, reason, input) => {
    await expect(createMember({ group, ...options })).rejects.toMatchObject({ reason, input });
  });

  test("a basename that the issuer could recognise is refused", async () => {
    const member = await createMember({ group, key: read("member-second") });
    const forSplitKeys = on(curve, [group.subarray(20, 84)], []); // h1
    for (const basename of ["anonattest/epid/generator/h1", ...forSplitKeys]) {
      expect(thrownBy(() => member.sign("", { basename }))).toMatchObject({
        code: "refused",
        reason: "basename-reserved",
        input: "basename",
      });
    }
  });

  test("a basename in place of the options is a mistake, not a random base", async () => {
    const member = await createMember({ group, key });
    expect(() => member.sign("hello", "shop")).toThrow(/sign takes an object/);
    expect(() => member.sign("hello", { baseName: "shop" })).toThrow(/no option "baseName"/);
  });

  describe("a presignature", () => {
    const spent = { code: "refused", reason: "presignature-spent" };

    test("signs once", async () => {
      const member = await createMember({ group, key });
      const presignature = member.presign();
      expect(verifier.verify(member.sign("first", { presignature }), "first").status).toBe("valid");
      expect(thrownBy(() => member.sign("second", { presignature }))).toMatchObject(spent);
    });

    test("is spent by wiping", async () => {
      const member = await createMember({ group, key });
      const presignature = member.presign();
      presignature.wipe();
      expect(thrownBy(() => member.sign("hello", { presignature }))).toMatchObject(spent);
    });

    test("is bound to its key and basename, and survives a refusal", async () => {
      const member = await createMember({ group, key });
      const stranger = await createMember({ group, key: read("member-key-revoked") });
      const presignature = member.presign({ basename: "shop" });
      for (const [signer, basename] of [
        [stranger, "shop"],
        [member, "bank"],
        [member, undefined],
      ]) {
        expect(thrownBy(() => signer.sign("", { presignature, basename })).reason).toBe(
          "presignature-mismatch",
        );
      }
      const signature = member.sign("", { presignature, basename: "shop" });
      expect(verifier.verify(signature, "").status).toBe("valid");
    });

    test("cannot be copied", async () => {
      const member = await createMember({ group, key });
      const original = member.presign();
      const copies = [
        structuredClone(original),
        { ...original },
        JSON.parse(JSON.stringify(original)),
        Object.create(original),
      ];
      for (const presignature of copies)
        expect(() => member.sign("", { presignature })).toThrow(TypeError);
    });
  });
});

test.each([
  ["member.bin", false, "member-precomp.bin"],
  ["member-split.bin", true, "member-split-precomp.bin"],
])("%s has its kind, and the precomputation of Intel's signer", async (name, split, expected) => {
  const member = await createMember({ group, key: vector(`sha256/${name}`) });
  expect(member.split).toBe(split);
  expect(member.exportPrecomputation()).toEqual(vector(`sha256/${expected}`));
});

test("a compressed key is the same member as its full form", async () => {
  const named = await createVerifier({ group, basename: "shop" });
  const pseudonymOf = async (name) => {
    const member = await createMember({ group, key: vector(`sha256/${name}`) });
    return named.verify(member.sign("", { basename: "shop" }), "").pseudonym;
  };
  const pseudonym = await pseudonymOf("member-compressed.bin");
  expect(pseudonym).toHaveLength(128);
  expect(await pseudonymOf("member-decompressed.bin")).toBe(pseudonym);
});

test("a message of 64 MiB signs, and one past the limit is refused", async () => {
  const member = await createMember({ group, key });
  const verifier = await createVerifier({ group });
  const long = new Uint8Array(64 << 20).fill(7);
  expect(verifier.verify(member.sign(long), long).status).toBe("valid");
  const error = thrownBy(() => member.sign(new Uint8Array(LIMITS.message + 1)));
  expect(error).toMatchObject({ reason: "too-large", input: "message" });
});
