import { createCa, createIssuer, createMember, createVerifierSet } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { listOf } from "../../../tests/support/lists.ts";
import { fromHex } from "../../../tests/support/vectors.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const authority = await createCa();
  const ca = authority.certificate;

  async function newGroup() {
    const issuer = await createIssuer({ curve });
    const key = issuer.issueKey();
    const signature = (await createMember({ group: issuer.group, key })).sign("m");
    return { id: issuer.groupId, group: authority.sign("group", issuer.group), key, signature };
  }
  const groups = await Promise.all([newGroup(), newGroup(), newGroup()]);
  const [first, second, third] = groups;

  async function setOfAll(options) {
    const set = await createVerifierSet({ curve, ca, ...options });
    for (const { group } of groups) set.add({ group });
    return set;
  }

  const statuses = (set) =>
    groups.map(({ id, signature }) => set.verify(id, signature, "m").status);

  test("routes by group id, as hex in either case or as bytes", async () => {
    const set = await setOfAll();
    expect(set.groupIds()).toEqual(groups.map(({ id }) => id));
    for (const id of [second.id, second.id.toUpperCase(), fromHex(second.id)]) {
      expect(set.verify(id, second.signature, "m")).toMatchObject({
        status: "valid",
        authenticated: true,
      });
      expect(set.verify(id, first.signature, "m").status).toBe("invalid");
    }
  });

  test("any id that a device sends gives a verdict", async () => {
    const set = await setOfAll();
    expect([set.delete(first.id), set.delete(first.id), set.size]).toEqual([true, false, 2]);
    for (const id of [first.id, "", "__proto__", "z".repeat(32), new Uint8Array(17)]) {
      expect(set.verify(id, first.signature, "m")).toMatchObject({
        status: "untrusted",
        reason: "unknown-group",
      });
    }
  });

  test("refuses a group that is not the CA's, or is already there", async () => {
    const set = await setOfAll();
    const foreign = (await createCa()).sign("group", (await createIssuer({ curve })).group);
    expect(thrownBy(() => set.add({ group: foreign })).code).toBe("untrusted");
    expect(thrownBy(() => set.add({ group: first.group })).reason).toBe("group-exists");
    expect(() => set.add({ group: foreign, ca })).toThrow(TypeError);
    expect(set.size).toBe(3);
    await expect(createVerifierSet({ ca: foreign })).rejects.toMatchObject({
      reason: "ca-certificate",
    });
  });

  test("takes no GroupRL that is not the CA's", async () => {
    const set = await createVerifierSet({ curve, ca });
    const bare = await listOf({ kind: "groupRl", curve }, [{ groupId: first.id }]);
    const forged = (await createCa()).sign("groupRl", bare);
    expect(thrownBy(() => set.update({ groupRl: bare })).reason).toBe("file-unsigned");
    expect(thrownBy(() => set.update({ groupRl: forged })).reason).toBe("ca-signature");
  });

  test("has one GroupRL, also for groups added later, and each group its own other lists", async () => {
    const groupRlOf = async ({ id }, version) =>
      authority.sign(
        "groupRl",
        await listOf({ kind: "groupRl", curve }, [{ groupId: id }], version),
      );
    const set = await setOfAll({ groupRl: await groupRlOf(first, 2) });
    expect(statuses(set)).toEqual(["revoked-group", "valid", "valid"]);

    const older = await groupRlOf(second, 1);
    expect(thrownBy(() => set.update({ groupRl: older })).reason).toBe("list-older");
    expect(() => set.get(first.id).update({ groupRl: older })).toThrow(/share one GroupRL/);
    set.update({ groupRl: await groupRlOf(second, 3) });
    const privRl = await listOf({ kind: "privRl", group: third.group }, [{ key: third.key }]);
    set.get(third.id).update({ privRl: authority.sign("privRl", privRl) });
    expect(statuses(set)).toEqual(["valid", "revoked-group", "revoked-key"]);
    expect(set.get(third.id).listVersions).toEqual({ privRl: 1, groupRl: 3 });
  });

  test("keeps its tables within the budget, and gives them to the groups in use", async () => {
    const keepBusy = (set, { id, signature }) => {
      for (let i = 0; i < 140; i++) expect(set.verify(id, signature, "m").status).toBe("valid");
      return set.tableBytes;
    };
    const roomy = await setOfAll();
    expect(roomy.tableBytes).toBe(0);
    const each = keepBusy(roomy, first);
    expect(each).toBeGreaterThan(0);

    const tight = await setOfAll({ maxTableBytes: 2.5 * each });
    expect([first, second, first, third].map((group) => keepBusy(tight, group) / each)).toEqual([
      1, 2, 2, 2,
    ]);
    tight.delete(second.id); // the least recently used has none left to give back
    expect(tight.tableBytes).toBe(2 * each);
    tight.delete(first.id);
    expect(tight.tableBytes).toBe(each);

    expect(keepBusy(await setOfAll({ maxTableBytes: 0 }), first)).toBe(0);
    await expect(createVerifierSet({ maxTableBytes: Number.NaN })).rejects.toThrow(TypeError);
  });

  test("neither a set nor a verifier ignores a basename given to verify", async () => {
    const set = await setOfAll();
    const { id, signature } = first;
    expect(() => set.verify(id, signature, "m", { basename: "shop" })).toThrow(/takes no options/);
    expect(() => set.get(id).verify(signature, "m", { basename: "shop" })).toThrow(TypeError);
  });
});
