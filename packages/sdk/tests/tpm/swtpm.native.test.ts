import { join } from "node:path";
import { createHost, createIssuer, createVerifier, endorsementKeyOf } from "@anonattest/sdk/daa";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../../tests/support/processes.ts";
import { startDaemon, startSwtpm } from "../../../../tests/support/swtpm.ts";
import { toHex } from "../../../../tests/support/vectors.ts";
import { statuses } from "../daa/support.ts";
import { handlesIn, send, tapped } from "./probe.ts";
import { failureOf, frame, newSigner } from "./support.ts";

const KINDS = ["p256", "rsa2048"];
const swtpm = await startSwtpm();
const issuer = await createIssuer({ admit: () => true });
const { group } = issuer;
const verifier = await createVerifier({ group });

async function newHost(tpm, options, state) {
  const signer = await newSigner(tpm, options);
  return { signer, host: await createHost({ group, signer, state }) };
}

async function joinedHost(tpm, options) {
  const member = await newHost(tpm, options);
  await member.host.join(issuer);
  return member;
}

async function expectSigning(host) {
  expect(verifier.verify(await host.sign("hello"), "hello").status).toBe("valid");
}

describe.each(KINDS)("with a %s endorsement key", (endorsementKind) => {
  test("a TPM that the issuer admits joins and signs, and nothing stays loaded", async () => {
    const { signer, host } = await newHost(swtpm.name, { endorsementKind });
    const { kind, fingerprint } = await endorsementKeyOf(await host.hello());
    expect(kind).toBe(endorsementKind);
    const admit = (key) => key.fingerprint === fingerprint;
    await host.join(await createIssuer({ group, key: issuer.exportKey(), admit }));
    await expectSigning(host);
    await signer.close();
    expect(await handlesIn(swtpm.name)).toEqual([]);
  });

  test.each([
    ["blob", 40],
    ["secret", 120],
  ])("a challenge with a changed %s is refused, and nothing stays loaded", async (_, at) => {
    const { host } = await newHost(swtpm.name, { endorsementKind });
    const challenge = await issuer.challenge(await host.hello());
    challenge[at] ^= 1;
    expect(await failureOf(host.respond(challenge))).toMatchObject({ reason: "join-sealed" });
    expect(await handlesIn(swtpm.name)).toEqual([]);
  });
});

test("2,000 signatures all verify, though some nonces came back short", async () => {
  const NONCE_SIZE_AT = 19;
  const BATCH = 100;
  let [signs, shortNonces] = [0, 0];
  const tpm = tapped(swtpm.name, async (name, exchange) => {
    const reply = await exchange();
    if (name === "Sign" && reply.length > NONCE_SIZE_AT) {
      signs++;
      if (reply[NONCE_SIZE_AT] < 32) shortNonces++;
    }
    return reply;
  });
  const { signer, host } = await joinedHost(tpm);

  for (const basename of ["", "verifier.example"]) {
    const verifier = await createVerifier({ group, basename });
    const pseudonyms = new Set();
    let made = 0;
    [signs, shortNonces] = [0, 0];
    // One run in fifty meets no short nonce in 1,000, and goes on. One in 2^128 would in 23,000.
    for (; made < 1000 || (shortNonces === 0 && made < 23_000); made += BATCH) {
      const items = Array.from({ length: BATCH }, async (_, i) => {
        const [message, nonce] = [`message ${made + i}`, `nonce ${i}`];
        return { message, nonce, signature: await host.sign(message, { basename, nonce }) };
      });
      const verdicts = verifier.verifyBatch(await Promise.all(items));
      expect(statuses(verdicts)).toEqual(Array(BATCH).fill("valid"));
      for (const { pseudonym } of verdicts) pseudonyms.add(pseudonym);
    }
    expect(shortNonces).toBeGreaterThan(0);
    expect(signs).toBe(made + shortNonces);
    expect([...pseudonyms]).toEqual([basename ? expect.any(String) : undefined]);
  }
  await signer.close();
  expect(await handlesIn(swtpm.name)).toEqual([]);
});

test("basenames of up to 124 bytes work, whichever counter hashes them to the curve", async () => {
  const { host } = await joinedHost(swtpm.name);
  // Half of all basenames need a counter above 0.
  for (const basename of ["a", ...[..."abcdefgh"].map((letter) => letter.repeat(124))]) {
    const verifier = await createVerifier({ group, basename });
    expect(verifier.verify(await host.sign("", { basename }), "").status).toBe("valid");
  }
});

test("a TPM that changes any byte of its answers gives an error or a valid signature", async () => {
  const basename = "verifier.example";
  const verifier = await createVerifier({ group, basename });
  let lie: { name: string; at: number } | undefined;
  const tpm = tapped(swtpm.name, async (name, exchange) => {
    const reply = await exchange();
    if (name === lie?.name && reply.length > lie.at) reply[lie.at] ^= 1;
    return reply;
  });
  const { signer, host } = await joinedHost(tpm);
  const outcomes = new Set();
  // Every 7th byte of K, L, E and the counter, and then of the nonce and s.
  for (const [name, size] of Object.entries({ Commit: 231, Sign: 91 })) {
    for (let at = 1; at < size; at += 7) {
      lie = { name, at };
      const outcome = await host.sign("", { basename }).then(
        (signature) => verifier.verify(signature, "").status,
        (error) => error.reason,
      );
      outcomes.add(outcome);
    }
  }
  outcomes.delete("valid");
  expect([...outcomes].sort()).toEqual(["signer-proof", "tpm-refused", "tpm-reply"]);
  lie = { name: "Sign", at: 60 };
  expect(await failureOf(host.join(issuer))).toMatchObject({ reason: "signer-proof" });
  await signer.close();
  expect(await handlesIn(swtpm.name)).toEqual([]);
});

test("forty joins with other issuer names and counters give forty keys, and leave nothing", async () => {
  const hellos = new Set();
  for (let i = 0; i < 40; i++) {
    const options = { issuerName: `issuer ${i % 2}`, counter: i >> 1, idleSeconds: 0 };
    hellos.add(toHex(await (await joinedHost(swtpm.name, options)).host.hello()));
  }
  expect(hellos.size).toBe(40);
  expect(await handlesIn(swtpm.name)).toEqual([]);
});

test("more signers than swtpm lets queue take their turns", async () => {
  const members = Array.from({ length: 8 }, async (_, counter) => {
    const options = { counter, idleSeconds: 0, timeoutSeconds: 600 };
    await expectSigning((await joinedHost(swtpm.name, options)).host);
  });
  await Promise.all(members);
});

test("the key is the same after a restart and over TCP, and no other key will do", async () => {
  const first = await startSwtpm();
  const { host } = await joinedHost(first.name, { idleSeconds: 3600 });
  const state = host.exportState();
  await first.stop();
  expect(await failureOf(host.sign(""))).toMatchObject({ reason: "tpm-unavailable" });

  const { name, port, stop } = await startSwtpm({ state: first.state, tcp: true });
  const brief = { idleSeconds: 0 };
  for (const tpm of [name, `swtpm:host=127.0.0.1,port=${port}`]) {
    await expectSigning((await newHost(tpm, brief, state)).host);
  }
  for (const [tpm, counter] of [
    [name, 1],
    [swtpm.name, 0],
  ]) {
    const other = await newHost(tpm, { ...brief, counter }, state);
    expect(await failureOf(other.host.sign(""))).toMatchObject({ reason: "signer-proof" });
  }
  await stop();
});

test("the endorsement hierarchy's password is used, and a wrong one is explained", async () => {
  const HIERARCHY_CHANGE_AUTH = 0x129;
  const { name, stop } = await startSwtpm();
  await (await newSigner(name, { idleSeconds: 0 })).hello();
  const body = `4000000b 00000009 40000009 0000 00 0000 0006 ${toHex(Buffer.from("sesame"))}`;
  await send(name, frame("8002", HIERARCHY_CHANGE_AUTH, body));

  expect(await failureOf(joinedHost(name, { endorsementPassword: "barley" }))).toMatchObject({
    responseCode: 0x9a2,
    message: expect.stringMatching(/the endorsement password: the password is wrong/),
  });
  await expectSigning((await joinedHost(name, { endorsementPassword: "sesame" })).host);
  await stop();
});

// A pseudo-terminal stands in for /dev/tpmrm0. It is a character device that does not block, but
// neither the kernel's driver nor its resource manager.
test("a character device serves as a transport", async () => {
  const device = join(scratchFolder(), "tpmrm0");
  const ends = [`PTY,link=${device},rawer`, `UNIX-CONNECT:${swtpm.name}`];
  const stop = await startDaemon("socat", ends, device);
  const { signer, host } = await joinedHost(`device:${device}`, { idleSeconds: 3600 });
  await expectSigning(host);
  await signer.close();
  await stop();
  expect(await handlesIn(swtpm.name)).toEqual([]);
});

test("a character device that stays silent is given up on", async () => {
  const device = join(scratchFolder(), "tpmrm0");
  const stop = await startDaemon("socat", [`PTY,link=${device},rawer`, "PTY,rawer"], device);
  const signer = await newSigner(device, { timeoutSeconds: 1 });
  expect((await failureOf(signer.hello())).message).toMatch(/did not .* within 1 s/);
  await stop();
});
