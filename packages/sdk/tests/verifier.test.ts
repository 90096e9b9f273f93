import { runInNewContext } from "node:vm";
import { AnonattestError, createMember, createVerifier, LIMITS } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import {
  basename,
  ca,
  flipBit,
  group,
  key,
  message,
  toHex,
  vector,
} from "../../../tests/support/vectors.ts";

const plain = vector("sigs/sha256-plain-random-base.bin");
const named = vector("sigs/sha256-plain-name-base-sigrl-5.bin");
const sigRl = vector("sha256/sigrl-5.bin");
const privRl = vector("sha256/privrl-3.bin");
const versionOf = (file, offset) => Buffer.from(file).readUInt32BE(offset);

describe("a verdict", () => {
  test("names the lists, the CA check and the pseudonym, and survives JSON", async () => {
    const groupRl = vector("grouprl-other-groups.bin");
    const verifierRl = vector("sha256/verifierrl-split-member.bin");
    const verifier = await createVerifier({
      group,
      ca,
      basename,
      privRl,
      sigRl,
      groupRl,
      verifierRl,
    });
    const verdict = verifier.verify(named, message);
    expect(verdict).toStrictEqual({
      status: "valid",
      reason: "ok",
      explanation: expect.any(String),
      authenticated: true,
      checkedLists: {
        privRl: versionOf(privRl, 20),
        sigRl: versionOf(sigRl, 20),
        groupRl: versionOf(groupRl, 4),
        verifierRl: versionOf(verifierRl, 80),
      },
      pseudonym: toHex(named.subarray(64, 128)),
    });
    expect(JSON.parse(JSON.stringify(verdict))).toStrictEqual(verdict);
    expect(verifier.groupId).toBe(toHex(group.subarray(4, 20)));
  });

  test("without a CA or a basename, is unauthenticated and has no pseudonym", async () => {
    const verdict = (await createVerifier({ group })).verify(named, message);
    expect(verdict).toMatchObject({ status: "valid", authenticated: false });
    expect(verdict).not.toHaveProperty("pseudonym");
  });

  test("of a stale list has both versions, and says who must catch up", async () => {
    const older = vector("sha256/sigrl-1.bin");
    const ahead = (await createVerifier({ group, sigRl: older })).verify(named, message);
    expect(ahead).toMatchObject({
      status: "list-mismatch",
      reason: "sig-rl-version",
      sigRlVersions: { signer: versionOf(sigRl, 20), verifier: versionOf(older, 20) },
      hint: expect.stringContaining("fetch the current list"),
    });
    const behind = (await createVerifier({ group, sigRl })).verify(plain, message);
    expect(behind.sigRlVersions).toEqual({ signer: 0, verifier: versionOf(sigRl, 20) });
    expect(behind.hint).toContain("sign again");
  });

  test("of a revoked key points at its entry, and claims no later list", async () => {
    const verifier = await createVerifier({ group, privRl, sigRl });
    const { entry, checkedLists } = verifier.verify(vector("sigs/revoked-key.bin"), message);
    const f = vector("sha256/member-key-revoked.bin").subarray(112);
    expect(privRl.subarray(28 + 32 * entry, 60 + 32 * entry)).toEqual(f);
    expect(Object.keys(checkedLists)).toEqual(["privRl"]);
  });

  test("never gives the pseudonym of a signature that was not verified", async () => {
    const verifierRl = vector("sha256/verifierrl-split-member.bin");
    const signature = vector("sigs/sha256-split-name-base-sigrl-5.bin");
    const judge = async (listsFirst, text) =>
      (await createVerifier({ group, basename, verifierRl, listsFirst })).verify(signature, text);
    const verdicts = [
      await judge(false, message),
      await judge(false, "forged"),
      await judge(true, "forged"),
    ];
    expect(verdicts.map(({ status, pseudonym }) => [status, pseudonym])).toEqual([
      ["revoked-pseudonym", toHex(signature.subarray(64, 128))],
      ["invalid", undefined],
      ["revoked-pseudonym", undefined],
    ]);
  });

  test("is given for a signature or message past its limit", async () => {
    const verifier = await createVerifier({ group });
    const tooLarge = { status: "malformed", reason: "too-large" };
    expect(verifier.verify(new Uint8Array(LIMITS.signature + 1), message)).toMatchObject(tooLarge);
    expect(verifier.verify(plain, new Uint8Array(LIMITS.message + 1))).toMatchObject(tooLarge);
    expect(verifier.verify(new Uint8Array(LIMITS.signature), message).reason).toBe(
      "signature-size",
    );
  });
});

describe("loading", () => {
  const broken = new Uint8Array(7);

  test.each([
    [{ group: broken, privRl: broken }, "malformed", "group"],
    [{ group, ca: broken }, "malformed", "ca"],
    [{ group, ca: vector("other-ca.bin") }, "untrusted", "group"],
    [{ group: vector("sha256/group-bare.bin"), ca }, "malformed", "group"],
    [{ group, sigRl: broken, privRl: broken }, "malformed", "privRl"],
    [{ group, groupRl: broken, sigRl: vector("sha384/sigrl-1.bin") }, "list-mismatch", "sigRl"],
    [{ group, verifierRl: broken, groupRl: broken }, "malformed", "groupRl"],
    [
      { group, verifierRl: vector("sha256/verifierrl-split-member.bin") },
      "list-mismatch",
      "verifierRl",
    ],
    [{ group, ca, sigRl: flipBit(sigRl, 400) }, "untrusted", "sigRl"],
    [{ group, sigRl: new Uint8Array(0) }, "malformed", "sigRl"],
    [{ group, ca: new Uint8Array(0) }, "malformed", "ca"],
  ])("names the first input at fault (%#)", async (options, code, input) => {
    const error = await createVerifier(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AnonattestError);
    expect(error).toMatchObject({ code, input, message: `${input}: ${error.explanation}` });
  });

  test("refuses a list past its limit", async () => {
    const loading = createVerifier({ group, sigRl: new Uint8Array(LIMITS.sigRl + 1) });
    await expect(loading).rejects.toMatchObject({ reason: "too-large", input: "sigRl" });
  });

  test.each([
    [undefined, /takes an object/],
    [{}, /group must be a Uint8Array, but is undefined/],
    [{ group: "pubkey.bin" }, /group must be a Uint8Array, but is string/],
    [{ group, ca: null }, /ca must be a Uint8Array, but is null/],
    [{ group, sigRl: Promise.resolve(sigRl) }, /sigRl must be a Uint8Array, but is Promise/],
    [{ group, sigRL: sigRl }, /no option "sigRL"/],
    [{ group, listsFirst: "false" }, /listsFirst must be true or false/],
  ])("refuses a mistake that could switch a check off (%#)", async (options, pattern) => {
    await expect(createVerifier(options)).rejects.toThrow(pattern);
  });

  test("keeps its own copy of each input", async () => {
    const files = {
      group: Buffer.from(group),
      privRl: Buffer.from(privRl),
      basename: Buffer.from(basename),
    };
    const verifier = await createVerifier(files);
    for (const bytes of Object.values(files)) bytes.fill(0);
    expect(verifier.verify(named, message).status).toBe("valid");
  });
});

test("bytes come in any form, and text is UTF-8", async () => {
  const text = "température 21 °C 🌡";
  const signature = (await createMember({ group, key })).sign(text);
  const verifier = await createVerifier({ group: group.slice().buffer });
  const padded = Uint8Array.from([9, ...signature, 9]);
  const forms = [
    Buffer.from(signature),
    signature.buffer,
    padded.subarray(1, -1),
    new DataView(padded.buffer, 1, signature.length),
    runInNewContext("Uint8Array.from(signature)", { signature }),
  ];
  for (const form of forms) expect(verifier.verify(form, Buffer.from(text)).status).toBe("valid");
  expect(() => verifier.verify(toHex(signature), text)).toThrow(TypeError);
  expect(() => verifier.verify(signature)).toThrow(/message must be a string or a Uint8Array/);
});

test("only valid signatures of one member under one basename are linked", async () => {
  const verifier = await createVerifier({ group });
  const member = await createMember({ group, key });
  const stranger = await createMember({ group, key: vector("sha256/member-split.bin") });
  const signed = (signer, text, name) => ({
    signature: signer.sign(text, { basename: name }),
    message: text,
  });
  const first = signed(member, "monday", "shop");

  expect(verifier.link(first, signed(member, "friday", "shop")).linked).toBe(true);
  expect(verifier.link(first, signed(member, "friday", "bank")).linked).toBe(false);
  expect(verifier.link(first, signed(stranger, "friday", "shop")).linked).toBe(false);
  expect(verifier.link(signed(member, "a"), signed(member, "a")).linked).toBe(false);
  expect(verifier.link(first, { ...first, message: "copied" })).toMatchObject({
    linked: false,
    verdicts: [{ status: "valid" }, { status: "invalid" }],
  });
});

test("the precomputation is that of Intel's verifier", async () => {
  const verifier = await createVerifier({ group });
  expect(verifier.exportPrecomputation()).toEqual(vector("sha256/verifier-precomp.bin"));
});

test("a file in the wrong place is named for what it is", async () => {
  const sigRl = vector("sha256/sigrl-5.bin");
  await expect(createVerifier({ group: sigRl })).rejects.toThrow(
    "this is a SigRL, not a group key",
  );
  await expect(createVerifier({ group, ca: group })).rejects.toThrow(/^ca: this is a group key/);
  await expect(createVerifier({ group, privRl: sigRl })).rejects.toThrow(/SigRL, not a PrivRL/);
  expect((await createVerifier({ group })).verify(sigRl, "")).toMatchObject({
    reason: "signature-size",
    explanation: "this is a SigRL, not a signature",
  });
});

test("the hint for an oversized signature is not about messages", async () => {
  const verifier = await createVerifier({ group });
  expect(verifier.verify(new Uint8Array(LIMITS.signature + 1), "")).toMatchObject({
    reason: "too-large",
    hint: "check that it is the right input",
  });
});
