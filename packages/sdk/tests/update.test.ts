import { createCa, createMember, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { fillers, listOf, pseudonymFillers } from "../../../tests/support/lists.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { read, ca, group, key } = epidOn(curve);

  const authority = await createCa({ key: read("ca-secret") });
  const stranger = await createCa();
  const otherGroup = read("other-group");
  const basename = "shop";
  const earlier = await createMember({ group, key: read("member-second") });

  const ITEMS = {
    privRl: fillers(2, 32, curve),
    sigRl: [{ signature: earlier.sign("") }, { signature: earlier.sign("") }],
    groupRl: fillers(2, 16),
    verifierRl: await pseudonymFillers(2, curve),
  };

  async function file(kind, version, { item = 0, signer = authority, ...subject } = {}) {
    const about = { groupRl: { curve }, verifierRl: { group, basename } }[kind] ?? { group };
    const bare = await listOf({ kind, ...about, ...subject }, [ITEMS[kind][item]], version);
    return kind === "verifierRl" || !signer ? bare : signer.sign(kind, bare);
  }

  async function refusals(kind) {
    const cases = [
      ["list-older", await file(kind, 4)],
      ["list-conflict", await file(kind, 5, { item: 1 })],
      ["file-size", new Uint8Array(3).fill(0xff)],
    ];
    if (kind !== "groupRl")
      cases.push(["list-other-group", await file(kind, 6, { group: otherGroup })]);
    if (kind === "verifierRl") {
      return [...cases, ["list-other-basename", await file(kind, 6, { basename: "bank" })]];
    }
    return [
      ...cases,
      ["ca-signature", await file(kind, 6, { signer: stranger })],
      ["file-unsigned", await file(kind, 6, { signer: null })],
    ];
  }

  async function expectRules(holder, kind) {
    for (const [reason, bytes] of await refusals(kind)) {
      expect(thrownBy(() => holder.update({ [kind]: bytes }))).toMatchObject({
        reason,
        input: kind,
      });
      expect(holder.listVersions).toEqual({ [kind]: 5 });
    }
    holder.update({ [kind]: await file(kind, 5) }); // the same list, signed anew
    holder.update({});
    expect(holder.listVersions).toEqual({ [kind]: 5 });
    holder.update({ [kind]: await file(kind, 9, { item: 1 }) });
    expect(holder.listVersions).toEqual({ [kind]: 9 });
  }

  describe("a verifier", () => {
    test.each(Object.keys(ITEMS))("replaces its %s only with a sound, newer one", async (kind) => {
      await expectRules(
        await createVerifier({ group, ca, basename, [kind]: await file(kind, 5) }),
        kind,
      );
    });

    test("takes all the lists of an update, or none", async () => {
      const member = await createMember({ group, key });
      const verifier = await createVerifier({ group, ca, groupRl: await file("groupRl", 5) });
      const privRl = authority.sign("privRl", await listOf({ kind: "privRl", group }, [{ key }]));

      const stale = await file("groupRl", 4);
      expect(() => verifier.update({ privRl, groupRl: stale })).toThrow(/version 4, but version 5/);
      expect(verifier.verify(member.sign(""), "")).toMatchObject({
        status: "valid",
        checkedLists: { groupRl: 5 },
      });

      verifier.update({ privRl, groupRl: await file("groupRl", 6) });
      privRl.fill(0);
      expect(verifier.verify(member.sign(""), "").status).toBe("revoked-key");
      expect(verifier.listVersions).toEqual({ privRl: 1, groupRl: 6 });
    });

    test("refuses a VerifierRL without a basename, and a misspelt list", async () => {
      const verifier = await createVerifier({ group });
      const verifierRl = await file("verifierRl", 1);
      expect(thrownBy(() => verifier.update({ verifierRl })).reason).toBe("list-needs-basename");
      expect(() => verifier.update({ sigRL: verifierRl })).toThrow(TypeError);
      expect(verifier.listVersions).toEqual({});
    });
  });

  describe("a member", () => {
    test("replaces its SigRL only with a sound, newer one", async () => {
      await expectRules(
        await createMember({ group, ca, key, sigRl: await file("sigRl", 5) }),
        "sigRl",
      );
    });

    test("catches up with a verifier, and keeps its presignatures", async () => {
      const member = await createMember({ group, ca, key });
      const presignature = member.presign();
      const sigRl = await file("sigRl", 3);
      const verifier = await createVerifier({ group, ca, sigRl });
      expect(verifier.verify(member.sign(""), "").sigRlVersions).toEqual({
        signer: 0,
        verifier: 3,
      });
      member.update({ sigRl });
      expect(verifier.verify(member.sign("", { presignature }), "").status).toBe("valid");
    });
  });
});
