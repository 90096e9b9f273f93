import { AnonattestError, createHost, createTpmSigner, createVerifier } from "@anonattest/sdk/daa";
import { describe, expect, test, vi } from "vitest";
import { fc } from "../../../../tests/support/properties.ts";
import { fromHex, toHex } from "../../../../tests/support/vectors.ts";
import { issuedIn } from "../daa/support.ts";
import {
  challenge,
  fakeTpm,
  group,
  hello,
  join,
  linkable,
  payload,
  plain,
  recordedReply,
  response,
  signingOf,
  transcript,
} from "./recording.ts";
import { codeIn, failureOf, handleIn, newSigner } from "./support.ts";

const { exchanges, shortNonceExchanges } = transcript;
const commandsOf = (list) => list.map(({ command }) => command);
const STAY = { idleSeconds: 3600 };

test("a join and two signatures send the recorded commands, and give the recorded results", async () => {
  // The caller's nonce of the policy session is the signer's only randomness.
  const nonce = fromHex(exchanges[2].command).slice(20, 36);
  vi.mocked(crypto.getRandomValues).mockImplementation((bytes) => bytes.set(nonce));
  const replies = exchanges.map(({ response }) => fromHex(response));
  const tpm = fakeTpm(() => replies.shift());
  const signer = await newSigner(tpm.connect, STAY);

  expect(await signer.respond({ group, challenge })).toEqual(response);
  expect(await signer.prove(plain.request)).toEqual(plain.proof);
  expect(await signer.prove(linkable.request)).toEqual(linkable.proof);
  await signer.close();
  expect(tpm.commands).toEqual(commandsOf(exchanges));
  expect(tpm).toMatchObject({ opened: 1, closed: 1 });
});

test("a hello holds the two recorded keys, and leaves only the signing key loaded", async () => {
  const tpm = fakeTpm();
  expect(await (await newSigner(tpm.connect, STAY)).hello()).toEqual(hello);
  expect(tpm.commands).toEqual(commandsOf([exchanges[0], exchanges[1], exchanges[5]]));
});

test("a host joins through the recording, and releases no signature from replayed replies", async () => {
  const host = await createHost({ group, signer: await newSigner(fakeTpm().connect) });
  await host.join({ challenge: () => challenge, issueCredential: () => issuedIn(join) });
  expect(await failureOf(host.sign(payload))).toMatchObject({ reason: "signer-proof" });
});

describe("a short nonce", () => {
  test("is dropped, and the signer starts again from Commit", async () => {
    const short = [fromHex(shortNonceExchanges[1].response)];
    const tpm = fakeTpm((name) => (name === "Sign" ? short.pop() : undefined));
    expect(await (await newSigner(tpm.connect, STAY)).prove(plain.request)).toEqual(plain.proof);
    const attempt = exchanges.slice(8, 10);
    expect(tpm.commands).toEqual(commandsOf([exchanges[0], ...attempt, ...attempt]));
  });

  test("is an error after sixteen attempts, each as recorded", async () => {
    const tpm = fakeTpm();
    const { request } = signingOf("tpm-short-nonce-padded");
    expect(await failureOf((await newSigner(tpm.connect)).prove(request))).toMatchObject({
      reason: "tpm-reply",
      message: "the TPM signed 16 times without a nonce of 32 bytes",
    });
    const attempts = Array(16).fill(shortNonceExchanges).flat();
    expect(tpm.commands).toEqual(commandsOf([exchanges[0], ...attempts, exchanges.at(-1)]));
  });
});

test("a short s is padded", async () => {
  const reply = exchanges[9].response
    .replace("0000005b0000000000000048", "0000005a0000000000000047")
    .replace("0020e0a6", "001fa6");
  const tpm = fakeTpm((name) => (name === "Sign" ? fromHex(reply) : undefined));
  const proof = await (await newSigner(tpm.connect)).prove(plain.request);
  expect(proof).toEqual(plain.proof.with(32, 0));
});

describe("with one reply damaged", () => {
  const position = fc.nat(400);
  const resized = (bytes) => {
    if (bytes.length >= 6) new DataView(bytes.buffer).setUint32(2, bytes.length);
    return bytes;
  };
  const damages = fc.oneof(
    fc.tuple(position, fc.nat(255)).map(
      ([at, byte]) =>
        (reply) =>
          reply.with(at % reply.length, byte),
    ),
    position.map((at) => (reply) => reply.slice(0, at % reply.length)),
    position.map((at) => (reply) => resized(reply.slice(0, at % reply.length))),
    fc.tuple(position, fc.uint8Array({ maxLength: 80 })).map(
      ([at, noise]) =>
        (reply) =>
          resized(Uint8Array.of(...reply.slice(0, at % reply.length), ...noise)),
    ),
  );

  const policySessionIn = (activation) => toHex(activation.subarray(31, 35));

  /** Gives the result, if there is one. Anything else than a proper error and a tidy end fails. */
  async function survive(action, turn, damage) {
    const loaded = new Set();
    let isInStep = true;
    const tpm = fakeTpm((name, command) => {
      expect(isInStep, "a command after a broken frame").toBe(true);
      let reply = recordedReply(command);
      if (tpm.names.length === turn + 1) reply = damage(reply);
      isInStep =
        /^800[12]/.test(toHex(reply)) &&
        reply.length >= 10 &&
        Buffer.from(reply).readUInt32BE(2) === reply.length;
      if (name === "FlushContext") loaded.delete(handleIn(command));
      if (!isInStep || codeIn(reply) !== 0) return reply;
      if (name === "ActivateCredential") loaded.delete(policySessionIn(command));
      if (/CreatePrimary|StartAuthSession/.test(name) && reply.length >= 14) {
        loaded.add(handleIn(reply));
      }
      return reply;
    });
    const signer = await createTpmSigner({ tpm: tpm.connect, issuerName: join.issuerName });
    const result = await action(signer).catch((error) => {
      expect(error).toBeInstanceOf(AnonattestError);
      expect(error.cause?.name).not.toBe("AssertionError");
    });
    await signer.close();
    expect(tpm.closed).toBe(tpm.opened);
    if (isInStep) expect([...loaded]).toEqual([]);
    return result;
  }

  test("a join fails cleanly, or makes the right request", async () => {
    const outcomes = new Set();
    const respond = (signer) => signer.respond({ group, challenge });
    const property = fc.asyncProperty(fc.nat(8), damages, async (turn, damage) => {
      const result = await survive(respond, turn, damage);
      // Only the issuer can check the tag.
      if (result) expect(result.slice(0, -32)).toEqual(response.slice(0, -32));
      outcomes.add(Boolean(result));
    });
    await fc.assert(property, { numRuns: 250 });
    expect(outcomes.size).toBe(2);
  });

  test("a signature fails cleanly, or is the right one, or does not verify", async () => {
    const { request, proof, assemble } = linkable;
    const verifier = await createVerifier({ group, basename: request.message.basename, raw: true });
    const outcomes = new Set();
    const property = fc.asyncProperty(fc.nat(3), damages, async (turn, damage) => {
      const result = await survive((signer) => signer.prove(request), turn, damage);
      const isValid = result && verifier.verify(assemble(result), payload).status === "valid";
      if (isValid) expect(result).toEqual(proof);
      outcomes.add(isValid);
    });
    await fc.assert(property, { numRuns: 250 });
    expect(outcomes.size).toBe(3);
  });
});
