// What the libraries gave their users to keep. Each file is put to its use.

import { createCurve, createSkKem } from "@anonattest/eta";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { fixturesIn } from "./support.ts";

const CURVES = ["fp256bn", "bls12-381"];
const basename = "shop.example";

/** The status of a verifier with these options, for a signature on "hello". */
const judgeIn =
  (sdk, trusted) =>
  async (signature, options, ...envelope) =>
    (await sdk.createVerifier({ ...trusted, ...options })).verify(signature, "hello", ...envelope)
      .status;

describe.each(CURVES)("EPID on %s", (curve) => {
  const file = fixturesIn(`epid-${curve}`);
  const trusted = { group: file("pubkey.bin"), ca: file("cacert.bin") };
  const statusOf = judgeIn(epid, trusted);
  const statusOfKey = async (key) =>
    statusOf((await epid.createMember({ ...trusted, key })).sign("hello"));
  const loadIssuer = () => epid.createIssuer({ ...trusted, key: file("issuer.key") });
  const isIntels = curve === "fp256bn";

  test.each(["member.key", ...(isIntels ? ["compressed.key", "split.key"] : [])])(
    "%s signs",
    async (name) => {
      expect(await statusOfKey(file(name))).toBe("valid");
    },
  );

  test("the issuer's key issues", async () => {
    expect(await statusOfKey((await loadIssuer()).issueKey())).toBe("valid");
  });

  test("a join ends, from its request or from its credential", async () => {
    const anew = (await loadIssuer()).issueCredential(file("join.request"), file("join.nonce"));
    for (const credential of [anew, file("join.credential")]) {
      const join = await epid.createJoin({ ...trusted, secret: file("join.secret") });
      expect(await statusOfKey(join.finish(credential))).toBe("valid");
    }
  });

  test("signatures verify", async () => {
    expect(await statusOf(file("member.sig"), { sigRl: file("sigrl.bin") })).toBe("valid");
    expect(await statusOf(file("evidence.sig"))).toBe("valid");
    expect(await statusOf(file("revoked.sig"), { basename })).toBe("valid");
  });

  test("each list revokes", async () => {
    const key = file("revoked.key");
    const member = await epid.createMember({ ...trusted, key });
    const signature = member.sign("hello", { basename });
    expect([
      await statusOf(signature, { privRl: file("privrl.bin") }),
      await statusOf(signature, { groupRl: file("grprl.bin") }),
      await statusOf(signature, { verifierRl: file("verifierrl.bin"), basename }),
    ]).toEqual(["revoked-key", "revoked-group", "revoked-pseudonym"]);
    member.update({ sigRl: file("sigrl.bin") });
    expect(() => member.sign("hello")).toThrow(
      expect.objectContaining({ reason: "member-listed" }),
    );
  });

  test("the CA's key signs the next version of a list", async () => {
    const list = await epid.createRevocationList({
      ...trusted,
      kind: "privRl",
      file: file("privrl.bin"),
    });
    list.add({ key: file("member.key") });
    expect([list.version, list.count]).toEqual([2, 2]);
    const privRl = (await epid.createCa({ key: file("ca.key") })).signList(list);
    expect(await statusOf(file("evidence.sig"), { privRl })).toBe("revoked-key");
  });

  // They are believed, or compared, as bytes. The recorded exchange gives one to a device.
  test("precomputations are still those of their key and group", async () => {
    const member = await epid.createMember({ ...trusted, key: file("member.key") });
    expect(member.exportPrecomputation()).toEqual(file("member.precomputation"));
    if (!isIntels) return;
    const verifier = await epid.createVerifier(trusted);
    expect(verifier.exportPrecomputation()).toEqual(file("verifier.precomputation"));
  });
});

describe.each(CURVES)("ECC-DAA on %s", (curve) => {
  const file = fixturesIn(`daa-${curve}`);
  const trusted = { group: file("pubkey.bin"), ca: file("cacert.bin") };
  const statusOf = judgeIn(daa, trusted);
  const statusOfKey = async (key) =>
    statusOf((await daa.createMember({ ...trusted, key })).sign("hello"));
  const loadIssuer = (options) =>
    daa.createIssuer({ ...trusted, key: file("issuer.key"), admit: () => true, ...options });

  async function loadHost(state) {
    const secrets = { seed: file("signer.seed"), endorsementKey: file("endorsement.key") };
    const signer = await daa.createSoftwareSigner({
      curve,
      issuerName: "Example Issuer",
      ...secrets,
    });
    return daa.createHost({ ...trusted, signer, state });
  }

  test("a member's key signs, and the issuer's issues", async () => {
    expect(await statusOfKey(file("member.key"))).toBe("valid");
    expect(await statusOfKey((await loadIssuer()).issueKey())).toBe("valid");
  });

  test("a host's state and its signer's secrets sign under the pseudonym that they had", async () => {
    const verifier = await daa.createVerifier({ ...trusted, basename });
    const signature = await (await loadHost(file("host.state"))).sign("again", { basename });
    const then = { signature: file("member.sig"), message: "hello", nonce: "8f3a" };
    expect(verifier.link(then, { signature, message: "again" }).linked).toBe(true);
  });

  test("a join goes on from each of its messages", async () => {
    const take = (id) => ({ id, pending: file("join.pending"), expiresAt: Date.now() + 600_000 });
    const issuer = await loadIssuer({ store: { put() {}, take } });
    const host = await loadHost();
    await host.respond(await issuer.challenge(file("join.hello")));
    for (const credential of [
      await issuer.issueCredential(await host.respond(file("join.challenge"))),
      await issuer.issueCredential(file("join.response")),
      file("join.credential"),
    ]) {
      const joining = await loadHost();
      await joining.accept(credential);
      expect(await statusOf(await joining.sign("hello"))).toBe("valid");
    }
  });

  test("a bare join ends, from its request or from its credential", async () => {
    const anew = (await loadIssuer()).issueForRequest(file("bare-join.request"), "4f1c");
    for (const credential of [anew, file("bare-join.credential")]) {
      const join = await daa.createJoin({ ...trusted, secret: file("bare-join.secret") });
      expect(await statusOfKey(join.finish(credential))).toBe("valid");
    }
  });

  test.each([
    ["privrl.bin", "privRl", "revoked-key"],
    ["privrl-bare.bin", "privRl", "revoked-key"],
    ["verifierrl.bin", "verifierRl", "revoked-pseudonym"],
    ["verifierrl-bare.bin", "verifierRl", "revoked-pseudonym"],
  ])("%s revokes", async (name, kind, status) => {
    const options = {
      basename,
      [kind]: file(name),
      ...(name.includes("bare") && { ca: undefined }),
    };
    expect(await statusOf(file("member.sig"), options, { nonce: "8f3a" })).toBe(status);
  });

  test("the CA's key signs the next version of a list", async () => {
    const list = await daa.createRevocationList({
      ...trusted,
      kind: "privRl",
      file: file("privrl.bin"),
    });
    list.remove({ key: file("member.key") });
    expect([list.version, list.count]).toEqual([2, 0]);
    const privRl = (await daa.createCa({ key: file("ca.key") })).signList(list);
    expect(await statusOf(file("member.sig"), { basename, privRl }, { nonce: "8f3a" })).toBe(
      "valid",
    );
  });
});

test("eta-T's keys open its ciphertext, and its values load", async () => {
  const file = fixturesIn("eta");
  const curve = await createCurve({ m: 271 });
  const kem = createSkKem(curve);
  const ciphertext = { u: file("ciphertext.u"), v: file("ciphertext.v") };
  for (const key of [file("alice.key"), kem.extract(file("master.key"), "alice")]) {
    expect(kem.decapsulate(file("public.key"), "alice", key, ciphertext)).toEqual(
      file("shared.key"),
    );
  }
  const point = curve.pointFromBytes(file("p.point"));
  expect(curve.pair(point, curve.hashToPoint("p")).equals(curve.gtFromBytes(file("pp.gt")))).toBe(
    true,
  );
});
