// A file of one curve, given with a group of the other.

import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test, vi } from "vitest";
import { BLS, CURVES, epidOn } from "../../../tests/support/curves.ts";
import { newGroup, newHost } from "./daa/support.ts";

const basename = "shop";
const outcomeOf = (use) => (async () => use())().catch((error) => error);

async function epidWorld(curve) {
  const { read, ca, group, key, pseudonymOf } = epidOn(curve);
  const issuer = await epid.createIssuer({ group, key: read("issuer-key") });
  const join = await epid.createJoin({ group });
  const nonce = issuer.createNonce();
  const request = join.createRequest(nonce);
  const verifier = await epid.createVerifier({ group, basename: read("basename") });
  const member = await epid.createMember({ group, key });
  const add = (kind, field) => async (value) =>
    (await epid.createRevocationList({ kind, group, basename })).add({ [field]: value });
  const asList = (kind) => [
    (file) => epid.createVerifier({ group, ca, basename, [kind]: file }),
    (file) => verifier.update({ [kind]: file }),
    (file) => epid.createVerifierPool({ group, basename, [kind]: file, workers: 0 }),
    (file) => epid.createRevocationList({ kind, group, basename, file }),
  ];
  const asSigRl = [...asList("sigRl"), (sigRl) => member.update({ sigRl })];
  const asKey = [(key) => epid.createMember({ group, key }), add("privRl", "key")];
  const asSignature = [
    (signature) => verifier.verify(signature, ""),
    add("sigRl", "signature"),
    add("verifierRl", "signature"),
  ];
  return {
    group: [group, [async (group) => (await epid.createVerifierSet({ curve })).add({ group })]],
    signature: [read("sig-plain"), asSignature],
    "signature with proofs": [read("sig-second"), asSignature],
    pseudonym: [pseudonymOf(read("sig-named")), [add("verifierRl", "pseudonym")]],
    key: [key, asKey],
    "short key": [issuer.issueKey({ compressed: curve !== BLS }), asKey],
    "issuer key": [read("issuer-key"), [(key) => epid.createIssuer({ group, key })]],
    PrivRL: [read("privrl"), asList("privRl")],
    SigRL: [read("sigrl"), asSigRl],
    "bare SigRL": [read("sigrl-bare"), asSigRl],
    GroupRL: [
      read("grouprl"),
      [...asList("groupRl"), (groupRl) => epid.createVerifierSet({ curve, groupRl })],
    ],
    VerifierRL: [read("verifierrl"), asList("verifierRl")],
    "join secret": [join.exportSecret(), [(secret) => epid.createJoin({ group, secret })]],
    request: [request, [(file) => issuer.issueCredential(file, nonce)]],
    credential: [issuer.issueCredential(request, nonce), [(file) => join.finish(file)]],
  };
}

async function daaWorld(curve) {
  const { issuer, group, key, member } = await newGroup({ curve });
  const { host, signer } = await newHost(group);
  const authority = await daa.createCa();
  const hello = await host.hello();
  const challenge = await issuer.challenge(hello);
  const response = await host.respond(challenge);
  const credential = await issuer.issueCredential(response);
  await host.accept(credential);
  const join = await daa.createJoin({ group });
  const signature = member.sign("", { basename });
  const verifier = await daa.createVerifier({ group, basename });
  const listOf = (kind, file) => daa.createRevocationList({ kind, group, basename, ...file });
  const [rogues, pseudonyms] = [await listOf("privRl"), await listOf("verifierRl")];
  rogues.add({ key });
  pseudonyms.add({ signature });

  const asList = (kind) => [
    (file) => daa.createVerifier({ group, basename, [kind]: file }),
    (file) => listOf(kind, { file }),
  ];
  const asRogues = [...asList("privRl"), (privRl) => issuer.update({ privRl })];
  const asKey = [
    (key) => daa.createMember({ group, key }),
    (key) => daa.createMember({ group, key, credential }),
    (key) => rogues.add({ key }),
  ];
  const asSignature = [
    (signature) => verifier.verify(signature, ""),
    (other) =>
      verifier.verifyBatch([signature, other].map((signature) => ({ signature, message: "" })))[1],
    (signature) => pseudonyms.add({ signature }),
  ];
  const secrets = { seed: signer.exportSeed(), endorsementKey: signer.exportEndorsementKey() };
  const asSecret = (name) => [
    secrets[name],
    [(file) => daa.createSoftwareSigner({ curve, issuerName: "", ...secrets, [name]: file })],
  ];
  const untold = (given) => ({ hello: () => given.hello(), respond() {}, prove() {} });
  return {
    group: [group, [async (group) => (await daa.createVerifierSet({ curve })).add({ group })]],
    signature: [member.sign(""), asSignature],
    "signature with a pseudonym": [signature, asSignature],
    pseudonym: [pseudonyms.entries()[0], [(pseudonym) => pseudonyms.add({ pseudonym })]],
    key: [key, asKey],
    "bare key": [join.exportSecret(), [...asKey, (secret) => daa.createJoin({ group, secret })]],
    "issuer key": [issuer.exportKey(), [(key) => daa.createIssuer({ group, key })]],
    "host's state": [host.exportState(), [(state) => daa.createHost({ group, signer, state })]],
    PrivRL: [authority.signList(rogues), asRogues],
    "bare PrivRL": [rogues.toBytes(), asRogues],
    "empty PrivRL": [(await listOf("privRl")).toBytes(), asRogues],
    VerifierRL: [authority.signList(pseudonyms), asList("verifierRl")],
    "bare VerifierRL": [pseudonyms.toBytes(), asList("verifierRl")],
    request: [join.createRequest(""), [(file) => issuer.issueForRequest(file, "")]],
    hello: [hello, [(file) => issuer.challenge(file)]],
    challenge: [
      challenge,
      [
        (file) => host.respond(file),
        (challenge) => signer.respond({ groupKey: group.subarray(0, -96), challenge }),
      ],
    ],
    response: [response, [(file) => issuer.issueCredential(file)]],
    credential: [
      credential,
      [
        (file) => host.accept(file),
        (file) => join.finish(file),
        (credential) => daa.createMember({ group, key: join.exportSecret(), credential }),
      ],
    ],
    seed: asSecret("seed"),
    "endorsement secret": asSecret("endorsementKey"),
    signer: [
      signer,
      [
        (signer) => daa.createHost({ group, signer }),
        async (given) => (await daa.createHost({ group, signer: untold(given) })).hello(),
      ],
    ],
  };
}

describe.each([
  ["EPID", epidWorld],
  ["ECC-DAA", daaWorld],
])("%s", async (_, worldOn) => {
  const worlds = [await worldOn(CURVES[0]), await worldOn(CURVES[1])];

  describe.each([
    ["FP256BN", "BLS12-381", ...worlds],
    ["BLS12-381", "FP256BN", ...worlds.toReversed()],
  ])("of %s, with a group on %s:", (found, needed, from, to) => {
    test.each(Object.keys(from))("a %s", async (name) => {
      for (const use of to[name][1]) {
        const {
          status,
          code = status,
          reason,
          explanation,
        } = await outcomeOf(() => use(from[name][0]));
        expect({ code, reason, explanation }, String(use)).toEqual({
          code: "malformed",
          reason: "file-curve",
          explanation: expect.stringContaining(`on ${found}, but ${needed} is needed`),
        });
      }
    });
  });
});

describe("BLS12-381 refuses what only FP256BN has:", async () => {
  const curve = BLS;
  const issuer = await epid.createIssuer({ curve });
  const { group } = issuer;
  const connect = vi.fn();
  const tpm = { tpm: connect, issuerName: "" };
  const joinWithTpm = async () =>
    daa.createHost({
      group: (await newGroup({ curve })).group,
      signer: await daa.createTpmSigner(tpm),
    });

  test.each([
    ["a split key", () => issuer.issueKey({ split: true }), "key-kind"],
    ["a compressed key", () => issuer.issueKey({ compressed: true }), "key-kind"],
    ["a split join", () => epid.createJoin({ group, split: true }), "key-kind"],
    ["another hash", () => epid.createIssuer({ curve, hash: "sha512" }), "group-hash"],
    [
      "another hash's id",
      () => epid.createIssuer({ curve, groupId: "0001".padEnd(32, "0") }),
      "group-hash",
    ],
    [
      "a group of another hash",
      () => epid.createVerifier({ group: group.with(13, 1) }),
      "group-hash",
    ],
    [
      "a verifier's precomputation",
      async () => (await epid.createVerifier({ group })).exportPrecomputation(),
      "curve-unsupported",
    ],
    ["a TPM signer", () => daa.createTpmSigner({ ...tpm, curve }), "curve-unsupported"],
    ["a host with a TPM", joinWithTpm, "file-curve"],
  ])("%s", async (_, use, reason) => {
    const error = await outcomeOf(use);
    expect(error).toMatchObject({ reason, explanation: expect.stringContaining("BLS12-381") });
    expect(`${error.explanation} ${error.hint}`).toContain("FP256BN");
    expect(connect).not.toHaveBeenCalled();
  });
});

test.each(CURVES)("whatever is made on %s says so", async (curve) => {
  const { group, key, read } = epidOn(curve);
  const own = await newGroup({ curve });
  const made = await Promise.all([
    epid.createIssuer({ curve }),
    epid.createJoin({ group }),
    epid.createMember({ group, key }),
    epid.createVerifier({ group }),
    epid.createVerifierPool({ group, workers: 0 }),
    epid.createVerifierSet({ groupRl: read("grouprl") }),
    epid.createRevocationList({ kind: "groupRl", file: read("grouprl") }),
    daa.createJoin({ group: own.group }),
    daa.createVerifier({ group: own.group }),
    daa.createRevocationList({ kind: "privRl", group: own.group }),
    ...[own.issuer, own.member, ...Object.values(await newHost(own.group))],
  ]);
  expect(new Set(made.map((one) => one.curve))).toEqual(new Set([curve]));
});

test.each(CURVES)("a presignature of %s is named by the other, and not spent", async (curve) => {
  const [own, other] = await Promise.all(
    [curve, CURVES.find((one) => one !== curve)].map((one) => {
      const { group, key } = epidOn(one);
      return epid.createMember({ group, key });
    }),
  );
  const presignature = own.presign();
  expect(await outcomeOf(() => other.sign("", { presignature }))).toMatchObject({
    reason: "presignature-mismatch",
    explanation: expect.stringMatching(/FP256BN.*BLS12-381|BLS12-381.*FP256BN/),
  });
  expect(epid.curveOf(own.sign("", { presignature }))).toBe(curve);
});

test.each([
  ["ends before its curve", (key) => key.subarray(0, 10), "key-size"],
  ["names an unknown curve", (key) => key.with(10, 3), "format-version"],
])("a header that %s is not said to be of FP256BN", async (_, spoil, reason) => {
  const { group, key: sound } = await newGroup({ curve: BLS });
  const key = spoil(sound);
  expect(await outcomeOf(() => daa.createMember({ group, key }))).toMatchObject({ reason });
  expect(await daa.inspectFile(key)).not.toHaveProperty("curve");
});
