import { readdirSync, readFileSync } from "node:fs";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../../scripts/run.mjs";
import { thrownBy } from "../../../../tests/support/errors.ts";
import { ENCODINGS, joined, TEXT_FORMS } from "../../../../tests/support/forms.ts";
import { fc } from "../../../../tests/support/properties.ts";
import * as intel from "../../../../tests/support/vectors.ts";
import { epidMatchesOf } from "../../src/files/epid-layouts.ts";
import { matchesOf } from "../../src/files/layouts.ts";
import { fixture, issuedIn, known, vector } from "./support.ts";

const { softwareJoin: software, toolJoin: tool } = known;
const { groupId } = await daa.createVerifier({ group: vector("group.bin") });
const intelSignature = intel.vector("sigs/sha256-plain-random-base.bin");

/** Each with its kind, and part of its report. */
const FILES = [
  ["group", vector("group.bin"), { groupId, proven: false, signed: false }],
  ["group", vector("issuer.bin"), { groupId, proven: true }],
  ["group", fixture("group.bin"), { groupId, proven: true, signed: true }],
  ["ca", fixture("ca.bin"), { publicKey: intel.toHex(fixture("ca.bin").subarray(4, 68)) }],
  ["signature", vector("plain.sig"), { size: 356, secret: false }],
  [
    "signature",
    vector("basename.sig"),
    { pseudonym: intel.toHex(vector("basename.sig").subarray(356)) },
  ],
  ["privRl", joined(tool.sk, software.sk, tool.sk, software.sk), { count: 4, signed: false }],
  ["privRl", fixture("rogues.bin"), { groupId, version: 7, count: 1, signed: true }],
  ["verifierRl", known.hashToG1[0].point, { count: 1, signed: false }],
  [
    "verifierRl",
    fixture("pseudonyms.bin"),
    { version: 9, base: intel.toHex(known.hashToG1[1].point) },
  ],
  ["key", fixture("member.key"), { groupId, secret: true }],
  ["hostState", fixture("host.state"), { groupId, secret: true }],
  ["issuerKey", known.issuer.secret, { secret: true, alternatives: ["privRl"] }],
  ["credential", issuedIn(tool), { proven: true, secret: true }],
  ["credential", tool.credential, { proven: false, alternatives: ["verifierRl"] }],
  ["joinRequest", tool.request, {}],
  [
    "joinHello",
    joined([1], software.daaPublic, software.ekPublic),
    { endorsementKey: { kind: "bn-p256" } },
  ],
  ["joinChallenge", joined([1], software.issuerNonce, software.blob, software.secret), {}],
  ["joinResponse", joined([1], software.issuerNonce, software.request, software.tag), {}],
];

test.each(FILES)("a %s is known in every form (%#)", async (kind, bytes, facts) => {
  const report = await daa.inspectFile(bytes);
  expect(report).toMatchObject({ kind, scheme: "daa", form: "raw", ...facts });
  expect([report.problem, report.secrets]).toEqual([undefined, undefined]);

  const texts = Object.values(TEXT_FORMS).map((write) => write(bytes));
  const encoded = Object.values(ENCODINGS).map((encode) => encode(texts[0]));
  for (const file of [bytes, joined(bytes, "\n"), joined(bytes, "\r\n"), ...texts, ...encoded]) {
    expect(intel.toHex(daa.decodeFile(file, { kind }))).toBe(intel.toHex(bytes));
    if (kind === "group") expect(epid.schemeOfGroup(file)).toBe("daa");
  }
});

test("files without a header are taken for what is expected", () => {
  const printable = joined("0123456789abcdef0123456789abcdef");
  for (const kind of ["key", "privRl", "secret"])
    expect(daa.decodeFile(printable, { kind })).toEqual(printable);
  for (const kind of ["privRl", "verifierRl"])
    expect(daa.decodeFile(new Uint8Array(), { kind })).toHaveLength(0);
  expect(thrownBy(() => daa.decodeFile(new Uint8Array(), { kind: "group" })).explanation).toMatch(
    /empty/,
  );
  expect(thrownBy(() => daa.decodeFile(vector("plain.sig"), { kind: "key" })).explanation).toBe(
    "this is a signature, not a member key",
  );
});

test("a report shows secrets only on request, and says what is wrong", async () => {
  const { secrets } = await daa.inspectFile(fixture("member.key"), { showSecrets: true });
  expect(secrets.sk).toBe(intel.toHex(tool.sk));
  const problems = [
    ["group-proof", vector("issuer-proof-fails-group.bin")],
    ["format-version", fixture("group.bin").with(8, 2)],
    ["list-count", fixture("rogues.bin").subarray(0, -1)],
    ["key-size", fixture("member.key").subarray(0, -1)],
    ["file-size", new Uint8Array(7)],
  ];
  for (const [reason, file] of problems)
    expect((await daa.inspectFile(file)).problem.reason).toBe(reason);
});

test("a damaged file gives a report, and loads or is refused with a status", async () => {
  const damaged = fc
    .tuple(fc.constantFrom(...FILES), fc.nat(), fc.nat(2))
    .map(([[, bytes], bit, cut]) =>
      intel.flipBit(bytes, bit % (8 * bytes.length)).subarray(0, bytes.length - cut),
    );
  const property = fc.asyncProperty(
    damaged,
    fc.constantFrom("group", "privRl", "verifierRl"),
    async (file, input) => {
      expect((await daa.inspectFile(file)).name).toEqual(expect.any(String));
      const outcome = await daa
        .createVerifier({ group: vector("group.bin"), [input]: file })
        .catch((error) => error);
      if (outcome instanceof Error) expect(outcome.code).toMatch(/^(malformed|list-mismatch)$/);
    },
  );
  await fc.assert(property, { numRuns: 60 });
});

describe("the two schemes", () => {
  test("name each other's files", async () => {
    for (const [sdk, own, group, signature, origin] of [
      [epid, intel.group, vector("group.bin"), vector("plain.sig"), "of ECC-DAA"],
      [daa, vector("group.bin"), intel.group, intelSignature, "of EPID 2.0"],
    ]) {
      const explanation = `this is a group key ${origin}`;
      await expect(sdk.createVerifier({ group })).rejects.toMatchObject({
        code: "malformed",
        explanation,
      });
      expect(
        thrownBy(() => sdk.decodeFile(intel.toHex(group), { kind: "group" })).explanation,
      ).toBe(explanation);
      expect((await sdk.inspectFile(group)).problem.explanation).toBe(explanation);
      const verdict = (await sdk.createVerifier({ group: own })).verify(signature, "");
      expect(verdict).toMatchObject({
        status: "malformed",
        explanation: `this is a signature ${origin}`,
      });
    }
    await expect(daa.createMember({ group: vector("group.bin"), key: intel.key })).rejects.toThrow(
      /key of EPID 2.0/,
    );
    await expect(
      epid.createMember({ group: intel.group, key: fixture("member.key") }),
    ).rejects.toThrow(/key of ECC-DAA/);
  });

  test("take no EPID file for another", () => {
    const names = readdirSync(intel.vectorPath(""), { recursive: true }).filter((name) =>
      name.endsWith(".bin"),
    );
    expect(names.length).toBeGreaterThan(50);
    const kindsOf = (matches) =>
      matches.map(({ kind, scheme, evidence }) => [kind, scheme, evidence]);
    for (const file of names.map(intel.vector))
      expect(kindsOf(matchesOf(file))).toEqual(kindsOf(epidMatchesOf(file)));
  });

  test("are told apart by a group file, even a damaged one", () => {
    const groups = {
      epid2: [
        intel.group,
        intel.group.subarray(4, -64).with(0, 4),
        intel.group.subarray(0, 99),
        intel.toHex(intel.group),
      ],
      daa: [
        vector("group.bin").with(0, 0),
        vector("issuer.bin").subarray(0, 272 - 1),
        fixture("group.bin").subarray(0, 99),
        vector("plain.sig"),
      ],
      undefined: [new Uint8Array(), "no group", new Uint8Array(96)],
    };
    for (const [scheme, files] of Object.entries(groups)) {
      expect(files.map((file) => String(daa.schemeOfGroup(file)))).toEqual(files.map(() => scheme));
    }
  });

  test("know each other's errors", async () => {
    const error = await daa.createVerifier({ group: new Uint8Array() }).catch((thrown) => thrown);
    class Subclass extends epid.AnonattestError {}
    expect([epid.AnonattestError, Subclass].map((type) => error instanceof type)).toEqual([
      true,
      false,
    ]);
    expect([new Error(), null].some((other) => other instanceof daa.AnonattestError)).toBe(false);
  });

  test.each([
    ["epid", "daa"],
    ["daa", "epid"],
  ])("ship apart: /%s holds nothing of the %s module", (own, other) => {
    const stdin = { contents: `export * from "@anonattest/sdk/${own}"`, resolveDir: ROOT };
    const { text } = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0];
    const holds = (scheme) => {
      const sample = readFileSync(`${ROOT}/wasm/prebuilt/${scheme}-fp256bn.wasm`).subarray(0, 3000);
      return [text.includes(sample.toString("base64")), text.includes(`anonattest_${scheme}_`)];
    };
    expect([holds(own), holds(other)]).toEqual([
      [true, true],
      [false, false],
    ]);
  });
});

test.each(["", "\n", "\r\n", "\uFEFF", "\uFEFF\r\n"])(
  "an empty list saved as %j is empty",
  (file) => {
    for (const kind of ["privRl", "verifierRl"])
      expect(daa.decodeFile(file, { kind })).toHaveLength(0);
    expect(() => daa.decodeFile(file || " ", { kind: "group" })).toThrow();
  },
);
