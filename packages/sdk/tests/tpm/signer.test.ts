import { createTpmSigner } from "@anonattest/sdk/daa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { challenge, fakeTpm, group, join, plain, recordedReply, signingOf } from "./recording.ts";
import { failureOf, newSigner, refusal } from "./support.ts";

const NEVER = new Promise(() => {});
const SIGNING = ["CreatePrimary", "Commit", "Sign"];

afterEach(() => vi.useRealTimers());

/** Refuses this command with each of the codes in turn, and then behaves. */
function refusing(command, ...codes) {
  return fakeTpm((name) => (name === command && codes.length ? refusal(codes.shift()) : undefined));
}

/** The error, once all timers have run. */
async function failureInTime(promise) {
  const failure = failureOf(promise);
  await vi.runAllTimersAsync();
  return failure;
}

test.each([
  [{ tpm: 7 }, /tpm must be a name/],
  [{ issuerName: undefined }, /issuerName must be/],
  [{ counter: 2 ** 32 }, /counter must be/],
  [{ endorsementKind: "bn-p256" }, /one of: p256, rsa2048/],
  [{ endorsementPassword: "x".repeat(65) }, /limit of 64 bytes/],
  [{ timeoutSeconds: 0 }, /timeoutSeconds must be/],
  [{ idleSeconds: -1 }, /idleSeconds must be/],
  [{ password: "" }, /no option "password"/],
])("refuses the option %o", async (options, message) => {
  const given = { tpm: fakeTpm().connect, issuerName: "", ...options };
  await expect(createTpmSigner(given)).rejects.toThrow(message);
});

test.each([
  ["tpm-basename", (signer) => signer.prove(signingOf("tpm-plain", new Uint8Array(125)).request)],
  ["join-size", (signer) => signer.respond({ group, challenge: challenge.slice(1) })],
  ["format-version", (signer) => signer.respond({ group, challenge: challenge.with(0, 2) })],
  ["group-unproven", (signer) => signer.respond({ group: join.group, challenge })],
])("says %s without connecting", async (reason, action) => {
  const tpm = fakeTpm();
  expect(await failureOf(action(await newSigner(tpm.connect)))).toMatchObject({ reason });
  expect(tpm.opened).toBe(0);
});

test("keeps each Commit next to its Sign, and closes after the calls that came first", async () => {
  const tpm = fakeTpm();
  const signer = await newSigner(tpm.connect);
  const calls = [signer.prove(plain.request), signer.prove(plain.request), signer.close()];
  expect(await failureOf(signer.hello())).toMatchObject({ reason: "tpm-closed" });
  expect(await Promise.all(calls)).toEqual([plain.proof, plain.proof, undefined]);
  expect(tpm.names).toEqual([...SIGNING, "Commit", "Sign", "FlushContext"]);
});

test("wipes the commands that held the password, and the reply that held the MAC key", async () => {
  const buffers = [];
  const tpm = fakeTpm((_, command) => {
    buffers.push(command, recordedReply(command));
    return buffers.at(-1);
  });
  await (await newSigner(tpm.connect)).respond({ group, challenge });
  expect(tpm.names).toContain("ActivateCredential");
  expect(buffers.flatMap((bytes) => [...bytes]).filter(Boolean)).toEqual([]);
});

describe("when nobody closes it", () => {
  test("flushes once it has been idle, and connects again on demand", async () => {
    vi.useFakeTimers();
    const tpm = fakeTpm();
    const signer = await newSigner(tpm.connect, { idleSeconds: 2 });
    for (let i = 0; i < 2; i++) {
      await signer.prove(plain.request);
      await vi.advanceTimersByTimeAsync(1999);
    }
    expect(tpm.closed).toBe(0);
    await vi.advanceTimersByTimeAsync(1);
    expect([tpm.names.at(-1), tpm.closed, vi.getTimerCount()]).toEqual(["FlushContext", 1, 0]);
    expect(await signer.prove(plain.request)).toEqual(plain.proof);
    expect(tpm.opened).toBe(2);
  });

  test("flushes before it answers, with idleSeconds 0", async () => {
    const tpm = fakeTpm();
    await (await newSigner(tpm.connect, { idleSeconds: 0 })).prove(plain.request);
    expect(tpm).toMatchObject({ names: [...SIGNING, "FlushContext"], closed: 1 });
  });
});

describe("a TPM that is not ready", () => {
  test("gets the same command again on RETRY, YIELDED and TESTING", async () => {
    const tpm = refusing("Sign", 0x922, 0x908, 0x90a);
    expect(await (await newSigner(tpm.connect)).prove(plain.request)).toEqual(plain.proof);
    expect(tpm.commands.slice(2)).toEqual(Array(4).fill(tpm.commands[2]));
  });

  test("is given up on after the time limit", async () => {
    vi.useFakeTimers();
    const tpm = fakeTpm((name) => (name === "Commit" ? refusal(0x922) : undefined));
    const signer = await newSigner(tpm.connect);
    expect(await failureInTime(signer.prove(plain.request))).toMatchObject({ responseCode: 0x922 });
    expect(tpm.names.length).toBeLessThan(100);
    expect(tpm.names.at(-1)).toBe("FlushContext");
  });

  test("is started", async () => {
    const tpm = refusing("CreatePrimary", 0x100);
    expect(await (await newSigner(tpm.connect)).prove(plain.request)).toEqual(plain.proof);
    expect(tpm.names).toEqual(["CreatePrimary", "Startup", ...SIGNING]);
    expect(tpm.commands[1]).toBe("80010000000c000001440000");
  });

  test("is started only once", async () => {
    const tpm = fakeTpm(() => refusal(0x100));
    const signer = await newSigner(tpm.connect);
    expect(await failureOf(signer.hello())).toMatchObject({ responseCode: 0x100 });
    expect(tpm.names).toEqual(["CreatePrimary", "Startup", "CreatePrimary"]);
  });
});

describe("a transport", () => {
  test("that timed out is closed and never used again", async () => {
    vi.useFakeTimers();
    const tpm = fakeTpm((name) => (name === "Sign" && tpm.opened === 1 ? NEVER : undefined));
    const signer = await newSigner(tpm.connect);
    expect(await failureInTime(signer.prove(plain.request))).toMatchObject({
      reason: "tpm-unavailable",
      message: "the TPM did not answer TPM2_Sign within 30 s",
    });
    expect(tpm).toMatchObject({ names: SIGNING, closed: 1 });
    expect(await signer.prove(plain.request)).toEqual(plain.proof);
  });

  test("gets ten times as long for an RSA key", async () => {
    vi.useFakeTimers();
    const tpm = fakeTpm(() => (tpm.names.length === 2 ? NEVER : undefined));
    const signer = await newSigner(tpm.connect, { endorsementKind: "rsa2048" });
    expect((await failureInTime(signer.hello())).message).toMatch(/CreatePrimary within 300 s/);
  });

  test("that opens too late is closed", async () => {
    vi.useFakeTimers();
    const tpm = fakeTpm();
    const late = () => new Promise((resolve) => setTimeout(resolve, 31_000)).then(tpm.connect);
    const failure = await failureInTime((await newSigner(late)).hello());
    expect(failure.message).toBe("the TPM did not accept a connection within 30 s");
    expect(tpm).toMatchObject({ names: [], closed: 1 });
  });

  test.each([
    [() => Promise.reject(new Error("unplugged")), /transport failed: unplugged/],
    [() => ({}), /must have the methods exchange and close/],
    [() => ({ exchange: () => "8001", close: () => Promise.reject() }), /must be a Uint8Array/],
  ])("that misbehaves is reported (%#)", async (connect, message) => {
    expect(await failureOf((await newSigner(connect)).hello())).toMatchObject({
      reason: "tpm-unavailable",
      message: expect.stringMatching(message),
    });
  });
});

describe("a refusal", () => {
  test.each([
    ["Commit", 0x2d5, /TPM_RC_SIZE \(0x2d5\) for parameter 2, the basename: a field/, /report/],
    ["Commit", 0x3e7, /ECC_POINT \(0x3e7\) for parameter 3, the basename's point/, /another/],
    ["Commit", 0x18b, /HANDLE \(0x18b\) for handle 1, the signing key/, /try again/],
    ["Commit", 0xb0143, /COMMAND_CODE \(0xb0143\): it lacks this command/, /ECDAA/],
    ["Sign", 0x084, /TPM2_Sign with TPM_RC_VALUE \(0x084\): .* expired/, /try again/],
    ["CreatePrimary", 0x2e6, /CURVE \(0x2e6\) for parameter 2, the key's template/, /BN_P256/],
    ["CreatePrimary", 0x902, /OBJECT_MEMORY \(0x902\): it has no room/, /tpm2_flushcontext/],
    ["PolicySecret", 0x9a2, /BAD_AUTH \(0x9a2\) for session 1, the endorsement pass/, /password/],
    ["ActivateCredential", 0xa9d, /POLICY_FAIL \(0xa9d\) for session 2, the policy/, /report/],
    ["Sign", 0xfff, /the code 0xfff for parameter 15$/, /specification/],
    ["Sign", 0x501, /the code 0x501$/, /maker's manual/],
  ])("of %s with the code %d is explained", async (name, responseCode, message, hint) => {
    const signer = await newSigner(refusing(name, responseCode).connect);
    expect(await failureOf(signer.respond({ group, challenge }))).toMatchObject({
      code: "refused",
      reason: "tpm-refused",
      responseCode,
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    });
  });

  test("of everything from ActivateCredential on is not blamed on the challenge", async () => {
    const tpm = fakeTpm(() => (tpm.names.length > 4 ? refusal(0x101) : undefined));
    const failure = await failureOf((await newSigner(tpm.connect)).respond({ group, challenge }));
    expect(failure).toMatchObject({ reason: "tpm-refused", responseCode: 0x101 });
  });
});
