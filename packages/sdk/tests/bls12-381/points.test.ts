// Every point and scalar of every format that is read, replaced in turn by each bad encoding.
// A changed value would fail a proof too, so each row names the check that must fall first.

import { createHmac } from "node:crypto";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { describe, expect, test } from "vitest";
import { badPointsFor, badScalarsFor, patched } from "../../../../tests/support/bad-points.mjs";
import { blsVector } from "../../../../tests/support/curves.ts";
import { joined } from "../../../../tests/support/forms.ts";

const [SCALAR, G1, G2] = [32, 48, 96];

/** `count` values of one size, `step` apart, and the reasons for which they may be refused. */
const run = (size, start, count, reasons, step = size) =>
  Array.from({ length: count }, (_, i) => ({ size, offset: start + i * step, reasons }));

const reasonOf = (use, file) =>
  (async () => use(file))().then(
    (verdict) => verdict?.reason ?? "ok",
    (error) => error.reason ?? Promise.reject(error),
  );

async function epidRows() {
  const read = (name) => blsVector("epid", name);
  const [group, basename, message] = ["group-bare", "basename", "message"].map(read);
  const issuerKey = read("issuer-key");
  const issuer = await epid.createIssuer({ group, key: issuerKey });
  const verifier = await epid.createVerifier({ group, sigRl: read("sigrl") });
  const authority = await epid.createCa();
  const load = (input) => (file) => epid.createVerifier({ group, basename, [input]: file });
  const listOf = (kind, file) => epid.createRevocationList({ kind, group, basename, ...file });
  const add = (kind, field) => async (value) => (await listOf(kind)).add({ [field]: value });
  const join = (secret = read("join-secret")) => epid.createJoin({ group, secret });

  const inGroup = [
    ...run(G1, 28, 2, ["group-point"]),
    ...run(G2, 124, 1, ["group-point", "group-subgroup"]),
  ];
  const inKey = (scalars) => [
    ...run(G1, 28, 1, ["key-encoding"]),
    ...run(SCALAR, 76, scalars, ["key-encoding"]),
  ];
  const entries = (size, start, count) => run(size, start, count, ["list-entry"]);
  const inSigRl = entries(G1, 36, 10);
  const inVerifierRl = [...entries(G1, 28, 1), ...entries(G1, 84, 1)];
  return [
    ["group-bare", "a verifier", inGroup, load("group")],
    ["group", "a member", inGroup, (group) => epid.createMember({ group, key: read("member") })],
    ["group-bare", "a CA", inGroup, (file) => authority.sign("group", file)],
    [
      "issuer-key",
      "an issuer",
      run(SCALAR, 28, 1, ["key-encoding"]),
      (key) => epid.createIssuer({ group, key }),
    ],
    [
      "join-secret",
      "a join",
      run(SCALAR, 12, 1, ["key-encoding"]),
      async (secret) => (await join(secret)).createRequest(read("join-nonce")),
    ],
    [
      "join-request",
      "an issuer",
      [...run(G1, 12, 1, ["join-encoding"]), ...run(SCALAR, 60, 2, ["join-encoding"])],
      (request) => issuer.issueCredential(request, read("join-nonce")),
    ],
    ["credential", "a join", inKey(1), async (file) => (await join()).finish(file)],
    ["member", "a member", inKey(2), (key) => epid.createMember({ group, key })],
    ["member", "a PrivRL", inKey(2), add("privRl", "key")],
    ["privrl-bare", "a verifier", entries(SCALAR, 36, 3), load("privRl")],
    ["sigrl-bare", "a verifier", inSigRl, load("sigRl")],
    [
      "sigrl",
      "a member",
      inSigRl,
      (sigRl) => epid.createMember({ group, key: read("member"), sigRl }),
    ],
    ["sigrl-bare", "an editor", inSigRl, (file) => listOf("sigRl", { file })],
    ["verifierrl", "a verifier", inVerifierRl, load("verifierRl")],
    ["sig-named", "a SigRL", entries(G1, 12, 2), add("sigRl", "signature")],
    ["sig-named", "a VerifierRL", entries(G1, 60, 1), add("verifierRl", "signature")],
    [
      "sig-named",
      "a verifier",
      [
        ...run(G1, 12, 3, ["signature-encoding", "signature-identity"]),
        ...run(SCALAR, 156, 5, ["signature-encoding"]),
      ],
      (signature) => verifier.verify(signature, message),
    ],
    // A proof that does not decode has no reason of its own: see proofs.test.ts.
    [
      "sig-named",
      "a verifier with a SigRL",
      [...run(G1, 324, 5, ["proof-failed"], 144), ...run(SCALAR, 372, 3, ["proof-failed"])],
      (signature) => verifier.verify(signature, message),
    ],
  ];
}

async function daaRows() {
  const read = (name) => blsVector("daa", name);
  const [group, basename, message] = ["group-bare", "basename", "message"].map(read);
  const take = () => ({ pending: read("pending"), expiresAt: Number.POSITIVE_INFINITY });
  const issuerOf = (key) =>
    daa.createIssuer({ group, key, admit: () => true, store: { put() {}, take } });
  const issuer = await issuerOf(read("issuer-key"));
  const signerOf = (endorsementKey) =>
    daa.createSoftwareSigner({
      issuerName: read("issuer-name"),
      counter: 7,
      seed: read("seed"),
      endorsementKey,
    });
  const signer = await signerOf(read("endorsement-secret"));
  const host = await daa.createHost({ group, signer });
  const verifier = await daa.createVerifier({ group, basename, raw: true });
  const load = (input) => (file) => daa.createVerifier({ group, basename, [input]: file });
  const good = { signature: read("sig-named"), message };
  const groupKey = read("group-unproven");

  // The tag is checked first, so it is made anew, with the MAC key that the issuer keeps.
  const respond = (response) => {
    const tag = createHmac("sha256", read("pending").subarray(44, 76))
      .update(
        joined(
          bls12_381.G1.Point.BASE.toBytes(),
          response.subarray(44, 200),
          response.subarray(12, 44),
        ),
      )
      .digest();
    return issuer.issueCredential(patched(response, 200, tag));
  };

  const inGroup = (start) => [
    ...run(G2, start, 2, ["group-point", "group-subgroup"]),
    ...run(SCALAR, start + 192, 3, ["group-proof"]),
  ];
  const inCredential = (start) => [
    ...run(G1, start, 4, ["key-encoding"]),
    ...run(SCALAR, start + 192, 2, ["key-encoding"]),
  ];
  const inRequest = (start) => [
    ...run(G1, start, 1, ["join-encoding"]),
    ...run(SCALAR, start + 48, 2, ["join-encoding"]),
  ];
  const inHello = [...run(G1, 12, 1, ["signing-key"]), ...run(G1, 72, 1, ["endorsement-key"])];
  const field = ["signature-field"];
  const inSignature = [
    ...run(SCALAR, 12, 2, field),
    ...run(G1, 76, 4, field),
    ...run(G1, 300, 1, field),
  ];
  const entries = (size, start, count) => run(size, start, count, ["list-entry"]);
  const secret = (start, count = 1) => run(SCALAR, start, count, ["key-encoding"]);
  return [
    ["group-bare", "a verifier", inGroup(12), load("group")],
    ["group", "a host", inGroup(24), (group) => daa.createHost({ group, signer })],
    ["issuer-key", "an issuer", secret(12, 2), issuerOf],
    ["endorsement-secret", "a signer", secret(12), async (key) => (await signerOf(key)).hello()],
    [
      "join-secret",
      "a join",
      secret(12),
      async (secret) => (await daa.createJoin({ group, secret })).createRequest(""),
    ],
    ["hello", "an issuer", inHello, (hello) => issuer.challenge(hello)],
    ["hello", "endorsementKeyOf", inHello, daa.endorsementKeyOf],
    [
      "endorsement-key",
      "inspectFile",
      run(G1, 12, 1, ["endorsement-key"]),
      async (file) => (await daa.inspectFile(file)).problem,
    ],
    [
      "challenge",
      "a signer",
      run(G1, 112, 1, ["join-sealed"]),
      (challenge) => signer.respond({ groupKey, challenge }),
    ],
    [
      "response",
      "an issuer",
      [...run(G1, 56, 1, ["join-encoding", "join-proof"]), ...inRequest(56).slice(1)],
      respond,
    ],
    [
      "join-request",
      "an issuer",
      inRequest(12),
      (request) => issuer.issueForRequest(request, read("join-text")),
    ],
    ["credential", "a host", inCredential(12), (file) => host.accept(file)],
    [
      "credential",
      "a signer",
      inCredential(12),
      (credential) => signer.accept({ groupKey, credential }),
    ],
    [
      "member",
      "a member",
      [...secret(44), ...inCredential(88)],
      (key) => daa.createMember({ group, key }),
    ],
    ["host-state", "a host", inCredential(56), (state) => daa.createHost({ group, signer, state })],
    ["privrl-bare", "a verifier", entries(SCALAR, 12, 2), load("privRl")],
    ["privrl", "a verifier", entries(SCALAR, 52, 2), load("privRl")],
    ["verifierrl-bare", "a verifier", entries(G1, 12, 1), load("verifierRl")],
    [
      "verifierrl",
      "a verifier",
      [...entries(G1, 44, 1), ...entries(G1, 100, 1)],
      load("verifierRl"),
    ],
    [
      "sig-named",
      "a VerifierRL",
      entries(G1, 300, 1),
      async (signature) =>
        (await daa.createRevocationList({ kind: "verifierRl", group })).add({ signature }),
    ],
    ["sig-named", "a verifier", inSignature, (signature) => verifier.verify(signature, message)],
    [
      "sig-named",
      "a batch",
      inSignature,
      (signature) => verifier.verifyBatch([good, { signature, message }])[1],
    ],
  ];
}

describe.each([
  ["epid", await epidRows()],
  ["daa", await daaRows()],
])("%s", (scheme, rows) => {
  test.each(rows)("%s, given to %s", async (name, _, places, use) => {
    const file = blsVector(scheme, name);
    expect(await reasonOf(use, file)).toBe("ok");
    const surprises = [];
    for (const { size, offset, reasons } of places) {
      const valid = file.subarray(offset, offset + size);
      const bad = size === SCALAR ? badScalarsFor(valid) : badPointsFor(valid);
      for (const [fault, bytes] of Object.entries(bad)) {
        const reason = await reasonOf(use, patched(file, offset, bytes));
        if (!reasons.includes(reason)) surprises.push(`${fault} at ${offset}: ${reason}`);
      }
    }
    expect(surprises).toEqual([]);
  });
});
