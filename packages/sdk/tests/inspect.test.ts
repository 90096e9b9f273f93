import { createVerifier, inspectFile } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { joined, repeatedList, TEXT_FORMS, word } from "../../../tests/support/forms.ts";
import { fc } from "../../../tests/support/properties.ts";
import { ca, flipBit, fromHex, group, key, toHex, vector } from "../../../tests/support/vectors.ts";
import { check } from "../src/check.ts";
import { matchesOf } from "../src/files/layouts.ts";

const groupId = toHex(key.slice(0, 16));
const file = (name) => vector(`sha256/${name}.bin`);
const twice = (name) => joined(file(name), file(name));
const zeros = (size) => new Uint8Array(size);
const signature = vector("sigs/sha256-split-name-base-sigrl-5.bin");
const compressedRecord = joined(zeros(14), file("member-compressed"), zeros(20));

test.each([
  ["group", group, { signed: true, groupId, hash: "sha256", secret: false }],
  ["group", file("group-bare"), { signed: false, groupId }],
  ["group", vector("sha512-256/group.bin"), { hash: "sha512-256" }],
  ["ca", ca, { selfSigned: true, publicKey: toHex(ca.slice(4, 68)) }],
  ["ca", flipBit(ca, 8 * 323), { selfSigned: false }],
  ["privRl", file("privrl-3"), { version: 3, count: 3, groupId }],
  ["sigRl", file("sigrl-5-bare"), { signed: false, version: 5, count: 5 }],
  ["sigRl", file("sigrl-0"), { signed: true, count: 0 }],
  [
    "privRl",
    repeatedList(key.slice(0, 16), [], 0),
    { alternatives: ["sigRl"], name: "a PrivRL or a SigRL" },
  ],
  ["groupRl", vector("grouprl-sha256.bin"), { groupIds: expect.arrayContaining([groupId]) }],
  [
    "verifierRl",
    file("verifierrl-split-member"),
    { count: 2, base: toHex(signature.slice(0, 64)) },
  ],
  [
    "signature",
    signature,
    { split: true, sigRlVersion: 5, proofCount: 5, pseudonym: toHex(signature.slice(64, 128)) },
  ],
  ["signature", vector("sigs/sha256-plain-name-base-sigrl-5.bin"), { split: false, proofCount: 5 }],
  [
    "signature",
    vector("sigs/split-sigrl-4-same-length-as-plain-sigrl-5.bin"),
    { split: true, proofCount: 4 },
  ],
  ["key", key, { compressed: false, groupId, secret: true }],
  ["key", file("member-compressed"), { compressed: true }],
  ["issuerKey", file("issuer-key"), { groupId }],
  ["secret", vector("ca-secret.bin"), { secret: true }],
  ["credential", key.slice(0, 112), { groupId }],
  ["joinRequest", signature.slice(0, 196), { split: true }],
  ["memberPrecomputation", file("member-precomp"), { secret: true }],
  ["verifierPrecomputation", file("verifier-precomp"), { groupId, secret: false }],
  ["keyRevocationRequest", twice("request-revoke-key"), { count: 2, groupIds: [groupId] }],
  [
    "signatureRevocationRequest",
    twice("request-revoke-signature"),
    { count: 2, groupIds: [groupId] },
  ],
  ["groupRevocationRequest", file("request-revoke-group"), { count: 1, groupIds: [groupId] }],
  ["bulkGroups", twice("group"), { count: 2, groupIds: [groupId] }],
  ["bulkKeys", file("bulk-keys"), { count: 2, compressed: false, groupIds: [groupId] }],
  ["bulkKeys", compressedRecord, { count: 1, compressed: true }],
])("a %s is named and read (%#)", async (kind, bytes, facts) => {
  const report = await inspectFile(bytes);
  expect(report).toMatchObject({
    kind,
    scheme: "epid2",
    form: "raw",
    size: bytes.length,
    ...facts,
  });
  expect(report.problem).toBeUndefined();
  expect(await inspectFile(TEXT_FORMS.base64(bytes))).toEqual({ ...report, form: "base64" });
});

test.each([
  [key, 16],
  [file("member-compressed"), 16],
  [file("issuer-key"), 16],
  [key.slice(0, 112), 16],
  [vector("ca-secret.bin"), 0],
  [file("member-precomp"), 0],
  [file("request-revoke-key"), 20],
  [file("bulk-keys").slice(0, 178), 30, -20],
])("secrets show only when asked for (%#)", async (bytes, start, end) => {
  const secret = toHex(bytes.slice(start, end));
  for (const held of [bytes, bytes.slice(0, -1), toHex(bytes).slice(0, -1)]) {
    const shown = JSON.stringify(await inspectFile(held));
    expect(secret.match(/.{8}/g).filter((part) => shown.includes(part))).toEqual([]);
  }
  const { secrets } = await inspectFile(bytes, { showSecrets: true });
  expect(Object.values(secrets).join("")).toContain(secret);
});

const sgxList = (header, count, entry) =>
  joined(fromHex(header), word(0xb0e), word(1), word(count), zeros(count * entry + 64));

test.each([
  [joined([1, 0], group.slice(2), zeros(52).fill(1)), "epid1.1", "a group key of EPID 1.1"],
  [joined([1, 0], ca.slice(2)), "epid1.1", "a CA certificate of EPID 1.1"],
  [sgxList("0002000e", 0, 128), "sgx", "a SigRL in SGX's dialect"],
  [sgxList("0002000e", 3, 128), "sgx", "a SigRL in SGX's dialect"],
  [sgxList("0002000d", 2, 32), "sgx", "a PrivRL in SGX's dialect"],
  [sgxList("", 2, 128).slice(0, -64), "sgx", "a SigRL in SGX's dialect"],
  [file("group-bare").slice(12), "sgx", "a group key in SGX's dialect"],
  [joined(fromHex("0002000c"), group.slice(16)), "sgx", "a group key in SGX's dialect"],
])("other dialects are named and refused (%#)", async (bytes, scheme, name) => {
  const problem = { explanation: expect.stringContaining(name) };
  expect(await inspectFile(bytes)).toMatchObject({ scheme, problem });
});

test("a group id that looks like a header does not mislead", async () => {
  for (const start of ["0002000e", "0100000c", "0200000c"]) {
    const id = joined(fromHex(start), zeros(11), [1]);
    const files = {
      group: joined(id, file("group-bare").slice(16)),
      key: joined(id, key.slice(16)),
      privRl: repeatedList(id, key.slice(-32), 2),
    };
    for (const [kind, bytes] of Object.entries(files)) {
      expect(await inspectFile(bytes)).toMatchObject({ kind, scheme: "epid2", groupId: toHex(id) });
    }
  }
});

test.each([
  [vector("odd/group-w-outside-subgroup.group.bin"), "group", "group-subgroup"],
  [vector("odd/sigrl-entry-off-curve.sigRl.bin"), "sigRl", "list-entry"],
  [vector("odd/sigrl-count-too-large.sigRl.bin"), "sigRl", "list-count"],
  [flipBit(ca, 800), "ca", "ca-certificate"],
  [file("request-revoke-signature").slice(0, -1), "signatureRevocationRequest", "file-size"],
  [zeros(0), "unknown", "file-size"],
  ["no key at all", "unknown", "file-size"],
])("what is not sound has a problem (%#)", async (bytes, kind, reason) => {
  expect(await inspectFile(bytes)).toMatchObject({ kind, problem: { reason } });
});

test("the sizes of lists and signatures are those that the core takes", async () => {
  const verifier = await createVerifier({ group });
  const LAYOUTS = {
    privRl: [24, 32],
    sigRl: [24, 128],
    groupRl: [8, 16],
    verifierRl: [88, 64],
    signature: [360, 160],
  };
  const layouts = fc.constantFrom(...Object.values(LAYOUTS), [392, 192]);
  await fc.assert(
    fc.asyncProperty(
      layouts,
      fc.nat(3),
      fc.constantFrom(0, 0, 1, 16, 64),
      async ([fixed, entry], count, extra) => {
        const bytes = joined(zeros(fixed - 4).fill(1), word(count), zeros(count * entry + extra));
        for (const kind of Object.keys(LAYOUTS)) {
          const { reason } =
            kind === "signature"
              ? verifier.verify(bytes, "")
              : await createVerifier({ group, [kind]: bytes }).catch((error) => error);
          const fitsCore = !["file-size", "list-count", "signature-size"].includes(reason);
          expect(
            matchesOf(bytes).some((match) => match.kind === kind),
            kind,
          ).toBe(fitsCore);
        }
      },
    ),
  );
});

test("a failed check that is given the bytes says what they are, under the same reason", () => {
  const [FILE_SIZE, CA_CERTIFICATE, LIST_ENTRY] = [0x801, 0x804, 0x80a];
  const failure = (...args) => thrownBy(() => check(...args));
  const sigRl = file("sigrl-5");
  expect(failure(FILE_SIZE, "group", sigRl)).toMatchObject({
    reason: "file-size",
    message: "group: this is a SigRL, not a group key",
  });
  expect(failure(FILE_SIZE, "file", sigRl, { kind: "privRl" }).message).toBe(
    "file: this is a SigRL, not a PrivRL",
  );
  expect(failure(CA_CERTIFICATE, "group", group, { ca: key }).message).toBe(
    "ca: this is a member key, not a CA certificate",
  );
  expect(failure(FILE_SIZE, "group", Buffer.from(toHex(group))).hint).toContain("decodeFile");
  expect(failure(FILE_SIZE, "group", group.slice(0, -1)).message).toBe(
    failure(FILE_SIZE, "group").message,
  );
  expect(failure(LIST_ENTRY, "group", sigRl).message).toBe(failure(LIST_ENTRY, "group").message);
});
