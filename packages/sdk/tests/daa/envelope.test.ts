// Four attacks on the bare wire format. Each succeeds on raw messages, and fails on the envelope.

import { createHash } from "node:crypto";
import { createJoin, createVerifier } from "@anonattest/sdk/daa";
import { expect, test } from "vitest";
import { G1 } from "../../../../core/tests/model/curves.ts";
import { Fp, toInteger } from "../../../../core/tests/model/fields.ts";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { joined } from "../../../../tests/support/forms.ts";
import { fromHex } from "../../../../tests/support/vectors.ts";
import { known, newGroup, newHost } from "./support.ts";

const { issuer, group, member } = await newGroup();
const message = "unlock the door";

const pointIn = (bytes) => [toInteger(bytes.subarray(1, 33)), toInteger(bytes.subarray(33, 65))];
const encode = (point) =>
  fromHex(`04${point.map((part) => part.toString(16).padStart(64, "0")).join("")}`);
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();

function envelopeOf(payload, nonce = "") {
  return joined("DAA-MSG", sha256(group.subarray(0, 258)), [0, nonce.length], nonce, payload);
}

/** Any issuer can complete a proof about S and W to a signature: R = S / y and T = x (R + W). */
function completed(forger, { cAndS, S, W, n }) {
  const key = forger.exportKey();
  const [x, y] = [key.subarray(0, 32), key.subarray(32)].map(toInteger);
  const R = G1.mul(S, Fp.invert(y));
  return joined(cAndS, ...[R, S, G1.mul(G1.add(R, W), x), W].map(encode), n);
}

async function statusOf(signature, text, { nonce, ...options } = {}) {
  return (await createVerifier({ group, ...options })).verify(signature, text, { nonce }).status;
}

test("the envelope is the documented one", async () => {
  const signature = member.sign(message, { nonce: "fresh" });
  expect(await statusOf(signature, envelopeOf(message, "fresh"), { raw: true })).toBe("valid");
  expect(await statusOf(member.sign(message), envelopeOf(message), { raw: true })).toBe("valid");
});

test("another issuer cannot claim a signature for its own group", async () => {
  const { issuer: thief } = await newGroup();
  const stolen = (raw) => {
    const signature = member.sign(message, { raw });
    const [S, W] = [129, 259].map((at) => pointIn(signature.subarray(at)));
    return completed(thief, { cAndS: signature.subarray(0, 64), S, W, n: signature.subarray(324) });
  };
  expect(await statusOf(stolen(true), message, { group: thief.group, raw: true })).toBe("valid");
  expect(await statusOf(stolen(false), message, { group: thief.group })).toBe("invalid");
});

test("a signature cannot be stripped of its pseudonym", async () => {
  const { basename, point: J } = known.hashToG1[1];
  function stripped(raw) {
    const signature = member.sign(message, { basename, raw });
    const [c, s] = [0, 32].map((at) => toInteger(signature.subarray(at, at + 32)));
    const K = signature.subarray(356);
    const L = G1.add(G1.mul(pointIn(J), s), G1.neg(G1.mul(pointIn(K), c)));
    const text = joined(encode(L), J, K, basename, raw ? message : envelopeOf(message));
    return [signature.subarray(0, 356), text];
  }
  expect(await statusOf(...stripped(true), { raw: true })).toBe("valid");

  // The proof still holds for these bytes, but they do not begin as an envelope does.
  const [signature, text] = stripped(false);
  expect(await statusOf(signature, text, { raw: true })).toBe("valid");
  for (const payload of [text, message]) expect(await statusOf(signature, payload)).toBe("invalid");
});

function signatureFromRequest(request) {
  const proof = { cAndS: request.subarray(65, 129), n: request.subarray(129, 161) };
  return completed(issuer, { ...proof, S: G1.generator, W: pointIn(request) });
}

test("the issuer cannot turn a join into a signature", async () => {
  const { host } = await newHost(group);
  const hello = await host.hello();
  const response = await host.respond(await issuer.challenge(hello));
  const digest = sha256(
    joined(group.subarray(0, 258), response.subarray(1, 33), hello.subarray(91)),
  );
  const text = `daa-join:${digest.toString("hex")}`;
  const signature = signatureFromRequest(response.subarray(33));
  expect(await statusOf(signature, text, { raw: true })).toBe("valid");
  expect(await statusOf(signature, text)).toBe("invalid");
});

test("nor can it by choosing an envelope as the text of a bare request", async () => {
  const join = await createJoin({ group });
  const signature = signatureFromRequest(join.createRequest(message));
  expect(await statusOf(signature, message, { raw: true })).toBe("valid");
  expect(await statusOf(signature, message)).toBe("invalid");
  expect(thrownBy(() => join.createRequest(envelopeOf(message))).reason).toBe("text-reserved");
});

test("a recorded signature cannot be replayed", async () => {
  const recorded = member.sign(message, { raw: true });
  for (const _ of ["today", "tomorrow"])
    expect(await statusOf(recorded, message, { raw: true })).toBe("valid");

  const signature = member.sign(message, { nonce: "today" });
  expect(await statusOf(signature, message, { nonce: "today" })).toBe("valid");
  expect(await statusOf(signature, message, { nonce: "tomorrow" })).toBe("invalid");
  expect(await statusOf(signature, message)).toBe("invalid");
  expect(await statusOf(signature, `y${message}`, { nonce: "toda" })).toBe("invalid");
});
