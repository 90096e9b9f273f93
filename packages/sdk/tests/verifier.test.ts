import { runInNewContext } from "node:vm";
import { AnonattestError, createMember, createVerifier, LIMITS } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn, on } from "../../../tests/support/curves.ts";
import { flipBit, group, toHex, vector } from "../../../tests/support/vectors.ts";

describe.each(CURVES)("on %s", (curve) => {
  const { read, ca, group, key, message, basename, header, signedHeader, point, pseudonymOf } =
    epidOn(curve);

  const plain = read("sig-plain");
  const named = read("sig-named");
  const sigRl = read("sigrl");
  const privRl = read("privrl");
  const versionOf = (file, offset) => Buffer.from(file).readUInt32BE(offset);

  describe("a verdict", () => {
    test("names the lists, the CA check and the pseudonym, and survives JSON", async () => {
      const groupRl = read("grouprl");
      const verifierRl = read("verifierrl");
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
          privRl: versionOf(privRl, signedHeader + 16),
          sigRl: versionOf(sigRl, signedHeader + 16),
          groupRl: versionOf(groupRl, signedHeader),
          verifierRl: versionOf(verifierRl, header + 16 + point),
        },
        pseudonym: toHex(pseudonymOf(named)),
      });
      expect(JSON.parse(JSON.stringify(verdict))).toStrictEqual(verdict);
      expect(verifier.groupId).toBe(toHex(group.subarray(signedHeader, signedHeader + 16)));
    });

    test("without a CA or a basename, is unauthenticated and has no pseudonym", async () => {
      const verdict = (await createVerifier({ group })).verify(named, message);
      expect(verdict).toMatchObject({ status: "valid", authenticated: false });
      expect(verdict).not.toHaveProperty("pseudonym");
    });

    test("of a stale list has both versions, and says who must catch up", async () => {
      const older = read("sigrl-1");
      const ahead = (await createVerifier({ group, sigRl: older })).verify(named, message);
      expect(ahead).toMatchObject({
        status: "list-mismatch",
        reason: "sig-rl-version",
        sigRlVersions: {
          signer: versionOf(sigRl, signedHeader + 16),
          verifier: versionOf(older, signedHeader + 16),
        },
        hint: expect.stringContaining("fetch the current list"),
      });
      const behind = (await createVerifier({ group, sigRl })).verify(plain, message);
      expect(behind.sigRlVersions).toEqual({
        signer: 0,
        verifier: versionOf(sigRl, signedHeader + 16),
      });
      expect(behind.hint).toContain("sign again");
    });

    test("of a revoked key points at its entry, and claims no later list", async () => {
      const verifier = await createVerifier({ group, privRl, sigRl });
      const { entry, checkedLists } = verifier.verify(read("sig-revoked-key"), message);
      const f = read("member-key-revoked").subarray(-32);
      expect(privRl.subarray(signedHeader + 24 + 32 * entry).subarray(0, 32)).toEqual(f);
      expect(Object.keys(checkedLists)).toEqual(["privRl"]);
    });

    test("never gives the pseudonym of a signature that was not verified", async () => {
      const verifierRl = read("verifierrl");
      const signature = read("sig-second");
      const judge = async (listsFirst, text) =>
        (await createVerifier({ group, basename, verifierRl, listsFirst })).verify(signature, text);
      const verdicts = [
        await judge(false, message),
        await judge(false, "forged"),
        await judge(true, "forged"),
      ];
      expect(verdicts.map(({ status, pseudonym }) => [status, pseudonym])).toEqual([
        ["revoked-pseudonym", toHex(pseudonymOf(signature))],
        ["invalid", undefined],
        ["revoked-pseudonym", undefined],
      ]);
    });

    test("is given for a signature or message past its limit", async () => {
      const verifier = await createVerifier({ group });
      const tooLarge = { status: "malformed", reason: "too-large" };
      expect(verifier.verify(new Uint8Array(LIMITS.signature + 1), message)).toMatchObject(
        tooLarge,
      );
      expect(verifier.verify(plain, new Uint8Array(LIMITS.message + 1))).toMatchObject(tooLarge);
      expect(verifier.verify(new Uint8Array(LIMITS.signature), message).reason).toBe(
        on(curve, "signature-size", "file-curve"),
      );
    });
  });

  describe("loading", () => {
    const broken = new Uint8Array(7);

    test.each([
      [{ group: broken, privRl: broken }, "malformed", "group"],
      [{ group, ca: broken }, "malformed", "ca"],
      [{ group, ca: read("other-ca") }, "untrusted", "group"],
      [{ group: read("group-bare"), ca }, "malformed", "group"],
      [{ group, sigRl: broken, privRl: broken }, "malformed", "privRl"],
      [{ group, groupRl: broken, sigRl: read("other-sigrl") }, "list-mismatch", "sigRl"],
      [{ group, verifierRl: broken, groupRl: broken }, "malformed", "groupRl"],
      [{ group, verifierRl: read("verifierrl") }, "list-mismatch", "verifierRl"],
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
    const stranger = await createMember({ group, key: read("member-second") });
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

  test("a file in the wrong place is named for what it is", async () => {
    const sigRl = read("sigrl");
    await expect(createVerifier({ group: sigRl })).rejects.toThrow(
      "this is a SigRL, not a group key",
    );
    await expect(createVerifier({ group, ca: group })).rejects.toThrow(/^ca: this is a group key/);
    await expect(createVerifier({ group, privRl: sigRl })).rejects.toThrow(/SigRL, not a PrivRL/);
    expect((await createVerifier({ group })).verify(sigRl, "")).toMatchObject({
      reason: on(curve, "signature-size", "file-header"),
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
});

test("the precomputation is that of Intel's verifier", async () => {
  const verifier = await createVerifier({ group });
  expect(verifier.exportPrecomputation()).toEqual(vector("sha256/verifier-precomp.bin"));
});
