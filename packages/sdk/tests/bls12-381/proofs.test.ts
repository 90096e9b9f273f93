// What EPID's challenges bind on BLS12-381, and Intel's format does not.

import {
  createMember,
  createVerifier,
  cutProofs,
  findCoveredEntries,
  padProofs,
  withoutProofs,
} from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { badPointsFor, patched } from "../../../../tests/support/bad-points.mjs";
import { BLS, epidOn } from "../../../../tests/support/curves.ts";
import { joined, word } from "../../../../tests/support/forms.ts";
import { listOf } from "../../../../tests/support/lists.ts";
import { concat, Fr, modP, parser, sha256 } from "./page.ts";

const { read, group, key, message, basename } = epidOn(BLS);
const [VERSION_AT, COUNT_AT, HEAD, PROOF] = [316, 320, 324, 144];
const sigRl = read("sigrl-bare");
const signature = read("sig-named");
const proofOf = (from, index) => from.subarray(HEAD + index * PROOF, HEAD + (index + 1) * PROOF);
const reasonOf = async (given, list) =>
  (await createVerifier({ group, sigRl: list })).verify(given, message).reason;

test("the list's version cannot be changed, even to that of a list with the same entries", async () => {
  const changed = patched(signature, VERSION_AT, word(6));
  expect(await reasonOf(signature, sigRl)).toBe("ok");
  expect(await reasonOf(changed)).toBe("challenge-mismatch");
  expect(await reasonOf(changed, patched(sigRl, 28, word(6)))).toBe("challenge-mismatch");
});

test("proofs cannot be stripped or added, with the count or without", async () => {
  const withCount = (count, ...proofs) =>
    joined(patched(signature.subarray(0, HEAD), COUNT_AT, word(count)), ...proofs);
  const all = signature.subarray(HEAD);
  const shorter = patched(sigRl.subarray(0, -96), 32, word(4));
  expect(await reasonOf(withCount(5, all))).toBe("ok");
  expect(await reasonOf(withCount(0))).toBe("challenge-mismatch");
  expect(await reasonOf(withCount(4, all.subarray(0, -PROOF)), shorter)).toBe("challenge-mismatch");
  expect(await reasonOf(withCount(6, all, proofOf(signature, 0)))).toBe("challenge-mismatch");
  expect(await reasonOf(withCount(5))).toBe("signature-size");
  expect(await reasonOf(withCount(4, all))).toBe("signature-size");
});

test("a proof holds only in its own place, in its own signature", async () => {
  // It has the same B, K, message and list, so only its challenge differs.
  const twin = (await createMember({ group, key, sigRl })).sign(message, { basename });
  const verifier = await createVerifier({ group, sigRl });
  for (const proof of [proofOf(twin, 2), proofOf(signature, 3)]) {
    expect(verifier.verify(patched(signature, HEAD + 2 * PROOF, proof), message)).toMatchObject({
      reason: "proof-failed",
      entry: 2,
    });
  }
});

// The honest T of a listed member is the identity. With a point of order 3 in its place, the
// equations hold whenever 3 divides the challenge: only the subgroup check refuses that.
test("a listed member cannot pass with a T of small order", async () => {
  const parse = parser("epid");
  const listedKey = read("member-key-revoked");
  const f = Fr.fromBytes(listedKey.subarray(-32));
  const listWith = (by) => listOf({ kind: "sigRl", group }, { signature: read(by) });
  const [spared, listed] = [await listWith("sig-plain"), await listWith("sig-revoked-key")];
  const honest = (await createMember({ group, key: listedKey, sigRl: spared })).sign(message);
  const [B, K, , c] = parse(10, honest.subarray(0, 188), (r) => [...r.times(3, r.g1), r.scalar()]);

  function prove(list, T, mu) {
    const [listedB, listedK] = parse(3, list, (r) => [r.bytes(24), r.g1(), r.g1()]).slice(1);
    const nu = Fr.neg(Fr.mul(f, mu));
    for (let r = 1n; ; r++) {
      const [R1, R2] = [K.add(B.multiply(r)), listedK.add(listedB.multiply(r))];
      const committed = T ?? listedK.multiply(mu).add(listedB.multiply(nu)).toBytes();
      const e = modP(sha256(read("group-bare"), [4], c, B, K, listedB, listedK, committed, R1, R2));
      if (e % 3n !== 0n) continue;
      const responses = [Fr.add(1n, Fr.mul(e, mu)), Fr.add(r, Fr.mul(e, nu))];
      return patched(honest, HEAD, concat(committed, e, ...responses));
    }
  }
  expect(await reasonOf(prove(spared, undefined, 5n), spared)).toBe("ok");
  const bad = badPointsFor(B.toBytes());
  for (const name of ["order 3", "identity"]) {
    expect(await reasonOf(prove(listed, bad[name], 5n), listed), name).toBe("proof-failed");
  }
});

test("withoutProofs keeps what verifying needs", async () => {
  expect(await reasonOf(withoutProofs(signature))).toBe("ok");
  expect(() => withoutProofs(signature.subarray(0, -1))).toThrow(/no EPID 2.0 signature/);
});

test("findCoveredEntries finds the entry of a leaked key", async () => {
  const covered = await findCoveredEntries({ group, sigRl, privRl: read("privrl"), workers: 0 });
  expect(covered).toEqual([sigRl.subarray(36 + 2 * 96, 36 + 3 * 96)]);
});

test("a signature that was cut to its head verifies again once it is padded", async () => {
  const cut = cutProofs(signature);
  expect(cut).toEqual(signature.subarray(0, 324));
  expect(await reasonOf(cut)).toBe("signature-size");
  expect(padProofs(cut)).toEqual(signature.slice().fill(0, 324));
  expect(await reasonOf(padProofs(cut))).toBe("ok");
  expect(padProofs(signature)).toEqual(signature);
  expect(() => cutProofs(cut)).toThrow(/no EPID 2.0 signature/);
  expect(() => padProofs(cut.fill(0xff, -4))).toThrow(/larger than the limit/);
});
