import { createPublicKey, verify } from "node:crypto";
import {
  createCa,
  createHost,
  createIssuer,
  createMember,
  createRevocationList,
  createSoftwareSigner,
  createVerifier,
} from "@anonattest/sdk/daa";
import { createCa as createEpidCa } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES } from "../../../../tests/support/curves.ts";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { joined, word } from "../../../../tests/support/forms.ts";
import { flipBit, fromHex, toHex } from "../../../../tests/support/vectors.ts";
import { daaOn, fixture, known, newGroup } from "./support.ts";

describe.each(CURVES)("on %s", async (curve) => {
  const { bareList, roguesOf, bareKeyOf } = daaOn(curve);

  const authority = await createCa();
  const ca = authority.certificate;
  const { issuer, group: bare, key, member } = await newGroup({ curve });
  const other = await newGroup({ curve });
  const group = authority.sign("group", bare);
  const basename = "shop.example";
  const signature = member.sign("hello", { basename });

  const BYSTANDERS = {
    privRl: { key: bareKeyOf(other.key) },
    verifierRl: { signature: other.member.sign("", { basename }) },
  };
  const SIGNERS = { privRl: { key }, verifierRl: { signature } };
  const REVOKED = { privRl: "revoked-key", verifierRl: "revoked-pseudonym" };

  async function listOf(kind, revocations, version, options) {
    const list = await createRevocationList({ kind, group: bare, basename, ...options });
    list.add(revocations);
    list.setVersion(version);
    return list;
  }

  describe.each(["privRl", "verifierRl"])("a %s", (kind) => {
    const [bystander, signer] = [BYSTANDERS[kind], SIGNERS[kind]];
    const signed = async (...args) => authority.signList(await listOf(kind, ...args));

    test("in a container is replaced only by a sound, newer one", async () => {
      const current = await signed([bystander], 5);
      const verifier = await createVerifier({ group, ca, basename, [kind]: current });
      const verdict = () => verifier.verify(signature, "hello");
      expect(verdict()).toMatchObject({
        status: "valid",
        authenticated: true,
        checkedLists: { [kind]: 5 },
      });
      expect(verdict().bareLists).toBeUndefined();

      const newer = await listOf(kind, [bystander, signer], 6);
      const refusals = [
        ["list-older", await signed([signer], 4)],
        ["list-conflict", await signed([signer], 5)],
        ["list-other-group", await signed([], 9, { group: other.group })],
        ["ca-signature", (await createCa()).signList(newer)],
        [kind === "privRl" ? "file-unsigned" : "list-older", newer.toBytes()],
        ["file-header", group],
      ];
      for (const [reason, file] of refusals) {
        expect(thrownBy(() => verifier.update({ [kind]: file }))).toMatchObject({
          reason,
          input: kind,
        });
      }
      verifier.update({ [kind]: current });
      expect([verdict().status, verifier.listVersions]).toEqual(["valid", { [kind]: 5 }]);
      verifier.update({ [kind]: authority.signList(newer) });
      expect(verdict()).toMatchObject({
        status: REVOKED[kind],
        entry: 1,
        checkedLists: { [kind]: 6 },
      });
      verifier.update({ [kind]: await signed([], 7) });
      expect(verdict().status).toBe("valid");
    });

    test("that is bare says so, and gives way to any list until a container comes", async () => {
      const verifier = await createVerifier({ group, basename, [kind]: bareList(kind) });
      const after = (file) => {
        verifier.update({ [kind]: file });
        return verifier.verify(signature, "hello");
      };
      const [innocent, revoking] = [
        await listOf(kind, bystander, 1),
        await listOf(kind, signer, 1),
      ];
      const asBare = { authenticated: false, checkedLists: { [kind]: 0 }, bareLists: [kind] };
      expect(after(innocent.toBytes())).toMatchObject({ status: "valid", ...asBare });
      expect(after(revoking.toBytes())).toMatchObject({ status: REVOKED[kind], ...asBare });
      expect(after(await signed([], 0))).toMatchObject({ status: "valid", authenticated: false });
      expect(thrownBy(() => after(revoking.toBytes())).explanation).toMatch(
        /bare list has no version/,
      );
    });

    test("is signed in every part", async () => {
      const file = await signed([bystander], 1);
      for (let at = 0; at < file.length; at += 11) {
        const loading = createVerifier({ group, ca, basename, [kind]: flipBit(file, 8 * at) });
        await expect(loading, `byte ${at}`).rejects.toMatchObject({ input: kind });
      }
    });

    test("can be continued from its file, and refuses an unsound entry", async () => {
      const file = await signed([bystander, signer], 3);
      const list = await createRevocationList({ kind, group, ca, basename, file });
      const [first, second] = list.entries();
      const unsound = { entry: new Uint8Array(first.length).fill(0xff) };
      expect(thrownBy(() => list.add(unsound)).reason).toBe("list-entry");
      expect([list.add(signer), list.remove({ entry: first }), list.version]).toEqual([0, 1, 4]);
      expect(list.toBytes()).toEqual(bareList(kind, second));
    });
  });

  test("an update takes all of its lists or none", async () => {
    const verifier = await createVerifier({ group, basename });
    expect(() =>
      verifier.update({ privRl: roguesOf(key), verifierRl: new Uint8Array(64) }),
    ).toThrow();
    expect([verifier.listVersions, verifier.verify(signature, "hello").status]).toEqual([
      {},
      "valid",
    ]);
  });

  test("a rogue key is found without a basename too, and is checked against the group", async () => {
    const list = await listOf("privRl", [BYSTANDERS.privRl, { key }], 1);
    const verifier = await createVerifier({ group, ca, privRl: authority.signList(list) });
    expect(verifier.verify(member.sign(""), "")).toMatchObject({ status: "revoked-key", entry: 1 });
    expect(thrownBy(() => list.add({ key: other.key })).reason).toBe("key-other-group");
    expect(thrownBy(() => list.add({ key: flipBit(key, 8 * 60) })).code).toBe("invalid");
  });

  test("a rogue list in hex is refused, although its size fits", async () => {
    const privRl = joined(toHex(roguesOf(key)));
    await expect(createVerifier({ group, privRl })).rejects.toMatchObject({
      code: "malformed",
      hint: expect.stringContaining("decodeFile"),
    });
  });

  test("a container of pseudonyms is bound to its basename", async () => {
    const list = await listOf("verifierRl", { signature }, 1);
    const verifierRl = authority.signList(list);
    await expect(createVerifier({ group, verifierRl })).rejects.toMatchObject({
      reason: "list-needs-basename",
    });
    await expect(createVerifier({ group, verifierRl, basename: "bank" })).rejects.toMatchObject({
      reason: "list-other-basename",
    });
    expect(thrownBy(() => list.add({ signature: member.sign("") })).explanation).toMatch(
      /no pseudonym/,
    );
    const unnamed = await listOf("verifierRl", { signature }, 1, { basename: undefined });
    expect(thrownBy(() => authority.signList(unnamed)).reason).toBe("list-needs-basename");
    await expect(createRevocationList({ kind: "sigRl", group })).rejects.toMatchObject({
      reason: "list-unsupported",
    });
  });

  test("with a CA, every role needs the group that it signed", async () => {
    const roles = [
      (files) => createVerifier(files),
      (files) => createMember({ ...files, key }),
      (files) => createIssuer({ ...files, key: issuer.exportKey() }),
    ];
    const foreign = (await createCa()).sign("group", bare);
    for (const create of roles) {
      expect((await create({ group, ca })).groupId).toBe(issuer.groupId);
      await expect(create({ group: bare, ca })).rejects.toMatchObject({ reason: "file-unsigned" });
      await expect(create({ group: foreign, ca })).rejects.toMatchObject({ code: "untrusted" });
    }
    const twin = await createEpidCa({ key: authority.exportKey() });
    expect((await createVerifier({ group, ca: twin.certificate })).groupId).toBe(issuer.groupId);
  });
});

// These files were written once, and are never made again.
describe("version 1 of our formats", () => {
  const {
    softwareJoin: software,
    toolJoin: tool,
    issuer: { public: theirs },
  } = known;
  const trusted = { group: fixture("group.bin"), ca: fixture("ca.bin") };
  const named = known.hashToG1[1];

  test("still opens", async () => {
    const lists = { privRl: fixture("rogues.bin"), verifierRl: fixture("pseudonyms.bin") };
    const verifier = await createVerifier({ ...trusted, ...lists, basename: named.basename });
    expect(verifier.listVersions).toEqual({ privRl: 7, verifierRl: 9 });
    const { issuerName, cnt: counter, daaSeed: seed, ekSecret: endorsementKey } = software;
    const signer = await createSoftwareSigner({ issuerName, counter, seed, endorsementKey });
    const signers = {
      "revoked-key": await createMember({ ...trusted, key: fixture("member.key") }),
      "revoked-pseudonym": await createHost({ ...trusted, signer, state: fixture("host.state") }),
    };
    for (const [status, one] of Object.entries(signers)) {
      expect(verifier.verify(await one.sign("", { basename: named.basename }), "").status).toBe(
        status,
      );
    }
  });

  test("has the documented layout", async () => {
    const id = fromHex((await createVerifier(trusted)).groupId);
    const header = (kind) => joined(fromHex("ffffffffffff"), "DA", [1, kind, 1, 0]);
    const coordinate = (at) => Buffer.from(trusted.ca.subarray(at, at + 32)).toString("base64url");
    const jwk = { kty: "EC", crv: "P-256", x: coordinate(4), y: coordinate(36) };
    const caKey = { key: createPublicKey({ key: jwk, format: "jwk" }), dsaEncoding: "ieee-p1363" };
    const pseudonym = fixture("pseudonyms.bin").subarray(-129, -64);
    const signedParts = {
      "group.bin": joined(header(1), theirs),
      "rogues.bin": joined(header(2), id, word(7), word(1), tool.sk),
      "pseudonyms.bin": joined(header(3), id, named.point, word(9), word(1), pseudonym),
    };
    for (const [name, part] of Object.entries(signedParts)) {
      expect(verify("sha256", part, caKey, fixture(name).subarray(part.length)), name).toBe(true);
    }
    expect(fixture("member.key")).toEqual(
      joined(header(4), id, tool.sk, tool.credential, tool.credentialProof),
    );
    expect(fixture("host.state")).toEqual(
      joined(header(5), id, software.credential, software.credentialProof),
    );
  });
});
