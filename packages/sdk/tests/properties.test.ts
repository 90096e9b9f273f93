import {
  AnonattestError,
  createCa,
  createIssuer,
  createJoin,
  createMember,
  createRevocationList,
  createVerifier,
} from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { BLS, CURVES, epidOn, on } from "../../../tests/support/curves.ts";
import { fc } from "../../../tests/support/properties.ts";
import { flipBit } from "../../../tests/support/vectors.ts";

const bytesOrText = fc.oneof(
  fc.uint8Array({ maxLength: 300, size: "max" }),
  fc.string({ unit: "grapheme" }),
);

async function keyFrom(issuer, origin, split) {
  if (origin === "bulk") return issuer.issueKey({ split });
  if (origin === "compressed") return issuer.issueKey({ compressed: true });
  const join = await createJoin({ group: issuer.group, split });
  const nonce = issuer.createNonce();
  return join.finish(issuer.issueCredential(join.createRequest(nonce), nonce));
}

/** A group's files, with lists that revoke other members only. */
async function publish(issuer, { signed, revokedKeys, revokedSignatures }) {
  const ca = await createCa();
  const seal = (type, file) => (signed ? ca.sign(type, file) : file);
  const privRl = await createRevocationList({ kind: "privRl", group: issuer.group });
  const sigRl = await createRevocationList({ kind: "sigRl", group: issuer.group });
  const other = await createMember({ group: issuer.group, key: issuer.issueKey() });
  privRl.add(Array.from({ length: revokedKeys }, () => ({ key: issuer.issueKey() })));
  sigRl.add(Array.from({ length: revokedSignatures ?? 0 }, () => ({ signature: other.sign("") })));
  return {
    ca: signed ? ca.certificate : undefined,
    group: seal("group", issuer.group),
    privRl: seal("privRl", privRl.toBytes()),
    sigRl: revokedSignatures === null ? undefined : seal("sigRl", sigRl.toBytes()),
  };
}

/** `original` with some of its 32-byte fields replaced: by edge values, or by each other. */
function mutationsOf(original) {
  const offset = fc.nat(Math.floor(original.length / 8) - 4).map((index) => 8 * index);
  const aligned = offset.map((at) => at - (at % 32));
  const replacement = fc.oneof(
    fc.uint8Array({ minLength: 32, maxLength: 32 }),
    fc
      .constantFrom(0, 255)
      .chain((fill) => fc.constantFrom(32, 64).map((size) => new Uint8Array(size).fill(fill))),
    aligned.map((at) => original.slice(at, at + 64)),
  );
  const edits = fc.array(fc.tuple(fc.oneof(offset, aligned), replacement), {
    minLength: 1,
    maxLength: 4,
  });
  return edits.map((changes) => {
    const bytes = original.slice();
    for (const [at, value] of changes) bytes.set(value.subarray(0, bytes.length - at), at);
    return bytes;
  });
}

const anyBytes = fc.uint8Array({ maxLength: 1400, size: "max" });

describe.each(CURVES)("on %s", (curve) => {
  const { read, group, key, message, basename } = epidOn(curve);
  /** Each run costs more on BLS12-381, and most of the code is the same. */
  const runs = (count) => ({ numRuns: on(curve, count, count / 5) });

  test("whatever the options, a signature verifies for its message and no other", async () => {
    const options = fc.record({
      hash: fc.constantFrom("sha256", ...on(curve, ["sha384", "sha512", "sha512-256"], [])),
      origin: fc.constantFrom("join", "bulk", ...on(curve, ["compressed"], [])),
      split: on(curve, fc.boolean(), fc.constant(false)),
      signed: fc.boolean(),
      presigned: fc.boolean(),
      listsFirst: fc.boolean(),
      revokedKeys: fc.nat(5),
      revokedSignatures: fc.option(fc.nat(9)),
      earlierSignatures: fc.nat(3),
      basename: fc.option(bytesOrText, { nil: undefined, freq: 2 }),
      message: bytesOrText,
    });
    const property = fc.asyncProperty(options, async (chosen) => {
      const { basename, message, listsFirst } = chosen;
      const issuer = await createIssuer({ curve, hash: chosen.hash });
      const { privRl, ...files } = await publish(issuer, chosen);
      const member = await createMember({
        ...files,
        key: await keyFrom(issuer, chosen.origin, chosen.split),
      });
      expect(member.split).toBe(chosen.split && chosen.origin !== "compressed");

      for (let i = 0; i < chosen.earlierSignatures; i++) member.presign();
      const presignature = chosen.presigned ? member.presign({ basename }) : undefined;
      const signature = member.sign(message, { basename, presignature });
      const verifier = await createVerifier({ ...files, privRl, basename, listsFirst });
      expect(verifier.verify(signature, message).status).toBe("valid");
      const longer = Buffer.concat([Buffer.from(message), Buffer.of(0)]);
      expect(verifier.verify(signature, longer).status).not.toBe("valid");
    });
    await fc.assert(property, runs(120));
  });

  test.each(on(curve, ["member", "member-second"], ["member"]))(
    "no bit of a signature by %s, its message or its basename can flip",
    async (name) => {
      const sigRl = read("sigrl-1");
      const member = await createMember({ group, sigRl, key: read(name) });
      const signature = member.sign(message, { basename });
      const verifier = await createVerifier({ group, sigRl });
      // On BLS12-381 every ninth, which reaches each place in a byte.
      const bitsOf = (bytes) =>
        Array.from({ length: 8 * bytes.length }, (_, bit) => bit).filter(
          (bit) => curve !== BLS || bit % 9 === 0,
        );
      const passes = ({ status }) => status === "valid";

      expect(passes(verifier.verify(signature, message))).toBe(true);
      expect(
        bitsOf(signature).filter((bit) =>
          passes(verifier.verify(flipBit(signature, bit), message)),
        ),
      ).toEqual([]);
      expect(
        bitsOf(message).filter((bit) => passes(verifier.verify(signature, flipBit(message, bit)))),
      ).toEqual([]);
      for (const bit of bitsOf(basename)) {
        const other = await createVerifier({ group, basename: flipBit(basename, bit) });
        expect(other.verify(signature, message).reason).toBe("basename-mismatch");
      }
    },
  );

  test.each([false, true])(
    "any bytes as a signature give a verdict (listsFirst: %s)",
    async (listsFirst) => {
      const lists = { sigRl: read("sigrl"), privRl: read("privrl") };
      const verifier = await createVerifier({ group, ...lists, listsFirst });
      const originals = ["sig-named", "sig-second"].map(read);
      const property = fc.property(fc.oneof(anyBytes, ...originals.map(mutationsOf)), (bytes) => {
        const isOriginal = originals.some((original) => Buffer.compare(original, bytes) === 0);
        expect(verifier.verify(bytes, message).status === "valid").toBe(isOriginal);
      });
      fc.assert(property, runs(1500));
      for (let size = 0; size < 1400; size++) {
        expect(verifier.verify(new Uint8Array(size), message).status).not.toBe("valid");
      }
      expect(verifier.verify(originals[0], message).status).toBe("valid");
    },
  );

  test.each([
    ["group", "group-bare"],
    ["ca", "ca"],
    ["privRl", "privrl"],
    ["sigRl", "sigrl-bare"],
    ["groupRl", "grouprl"],
    ["verifierRl", "verifierrl"],
    ["key", "member"],
  ])("any bytes as %s load, or are refused with a status", async (input, name) => {
    const property = fc.asyncProperty(
      fc.oneof(anyBytes, mutationsOf(read(name))),
      async (bytes) => {
        const loading =
          input === "key"
            ? createMember({ group, key: bytes })
            : createVerifier({ group, basename, [input]: bytes });
        await loading.catch((error) => {
          expect(error).toBeInstanceOf(AnonattestError);
          expect(error.code).not.toBe("refused");
        });
      },
    );
    await fc.assert(property, runs(200));
    const signature = (await createMember({ group, key })).sign(message);
    expect((await createVerifier({ group })).verify(signature, message).status).toBe("valid");
  });
});
