import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { BLS, blsVector } from "../../../../tests/support/curves.ts";
import { ENCODINGS, joined, TEXT_FORMS } from "../../../../tests/support/forms.ts";
import { toHex, vector } from "../../../../tests/support/vectors.ts";

const SECRET = { secret: true };
const KINDS = {
  epid: [
    ["group", "group", { signed: true, hash: "sha256" }],
    ["group-bare", "group", { signed: false }],
    ["privrl", "privRl", { signed: true, version: 3, count: 3 }],
    ["sigrl-bare", "sigRl", { signed: false, version: 5, count: 5 }],
    ["grouprl", "groupRl", { version: 2, count: 1 }],
    ["verifierrl", "verifierRl", { version: 7, count: 1 }],
    ["issuer-key", "issuerKey", SECRET],
    ["join-request", "joinRequest", { split: false }],
    ["credential", "credential", SECRET],
    ["member", "key", { ...SECRET, compressed: false }],
    ["sig-named", "signature", { sigRlVersion: 5, proofCount: 5 }],
    ["precomputation", "memberPrecomputation", SECRET],
    ["join-secret", "secret", { ...SECRET, name: "a join secret" }],
  ],
  daa: [
    ["group", "group", { signed: true, proven: true }],
    ["group-unproven", "group", { signed: false, proven: false }],
    ["privrl", "privRl", { signed: true, version: 3, count: 2 }],
    ["privrl-bare", "privRl", { signed: false, count: 2 }],
    ["verifierrl", "verifierRl", { signed: true, version: 7, count: 1 }],
    ["verifierrl-bare", "verifierRl", { signed: false, count: 1 }],
    ["member", "key", SECRET],
    ["host-state", "hostState", SECRET],
    ["issuer-key", "issuerKey", SECRET],
    ["join-request", "joinRequest", {}],
    ["credential", "credential", { ...SECRET, proven: true }],
    ["sig-named", "signature", {}],
    ["endorsement-key", "endorsementKey", { endorsementKey: { kind: BLS } }],
    ["hello", "joinHello", { endorsementKey: { kind: BLS } }],
    ["challenge", "joinChallenge", {}],
    ["response", "joinResponse", {}],
    ["pending", "pendingJoin", SECRET],
    ["membership", "membership", SECRET],
    ["join-secret", "secret", { ...SECRET, name: "a join secret" }],
    ["seed", "secret", { ...SECRET, name: "a signer's seed" }],
    ["endorsement-secret", "secret", SECRET],
  ],
};

describe.each([
  ["epid", "epid2", epid, daa],
  ["daa", "daa", daa, epid],
])("%s", (folder, scheme, sdk, otherSdk) => {
  const read = (name) => blsVector(folder, name);

  describe.each(KINDS[folder])("%s", (name, kind, facts) => {
    const file = read(name);

    test("is named, by the other scheme too", async () => {
      const report = await sdk.inspectFile(file);
      expect(report).toMatchObject({ kind, scheme, curve: BLS, secret: false, ...facts });
      expect([report.problem, report.alternatives, report.secrets]).toEqual(
        Array(3).fill(undefined),
      );
      const foreign = await otherSdk.inspectFile(file);
      expect(foreign).toMatchObject({
        kind,
        scheme,
        curve: BLS,
        problem: { reason: "file-header" },
      });
    });

    test("decodes from every form, in which its curve is found", () => {
      const texts = Object.values(TEXT_FORMS).map((spell) => spell(file));
      const saved = Object.values(ENCODINGS).map((save) => save(texts[9]));
      const padded = [joined(file, "\n"), joined("\uFEFF", file, "\r\n")];
      for (const given of [file, ...texts, ...saved, ...padded]) {
        expect(toHex(sdk.decodeFile(given, { kind }))).toBe(toHex(file));
        expect(otherSdk.curveOf(given)).toBe(BLS);
      }
    });

    test("has a problem if it is cut short, or of a later version", async () => {
      const reasonOf = async (bytes) => (await sdk.inspectFile(bytes)).problem?.reason;
      expect(await reasonOf(file.subarray(0, -3))).toBe("file-size");
      expect(await reasonOf(file.with(8, 2))).toBe("format-version");
    });
  });

  test("a group shows its scheme, and its id in every file that names it", async () => {
    const { groupId } = await sdk.createVerifier({ group: read("group") });
    expect(otherSdk.schemeOfGroup(TEXT_FORMS.base64(read("group")))).toBe(scheme);
    for (const name of ["group", "group-bare", "privrl", "verifierrl", "member"]) {
      expect((await sdk.inspectFile(read(name))).groupId, name).toBe(groupId);
    }
  });

  test("the fields of a signature make up its bytes", async () => {
    const signature = read("sig-named");
    const {
      fields,
      proofs = [],
      pseudonym,
    } = await sdk.inspectFile(signature, { showFields: true });
    const [head, ...rest] = [fields, ...proofs].map((part) => Object.values(part).join(""));
    const numbers = sdk === epid ? "0000000500000005" : "";
    expect(head + numbers + rest.join("")).toBe(toHex(signature.subarray(12)));
    expect(fields.K).toBe(pseudonym);
  });

  test("secrets are shown on request, without the header", async () => {
    const secretsOf = async (name) =>
      (await sdk.inspectFile(read(name), { showSecrets: true })).secrets;
    const { f, sk } = await secretsOf(sdk === epid ? "member" : "member-key-revoked");
    expect(await secretsOf("join-secret")).toEqual({ value: f ?? sk });
  });

  test("a certificate has no curve", async () => {
    expect(await sdk.inspectFile(read("ca"))).not.toHaveProperty("curve");
  });
});

test("whatever names no other curve is of FP256BN", async () => {
  const group = vector("sha256/group.bin");
  for (const file of [group, toHex(group), "", "prose", new Uint8Array(12).fill(0xff)]) {
    expect(epid.curveOf(file)).toBe("fp256bn");
  }
  expect((await epid.inspectFile(group)).curve).toBe("fp256bn");
  expect([epid.CURVES, daa.CURVES]).toEqual(Array(2).fill(["fp256bn", BLS]));
});

test("one secret of a signer is not taken for the other", async () => {
  const [seed, endorsementKey] = ["endorsement-secret", "seed"].map((name) =>
    blsVector("daa", name),
  );
  await expect(daa.createSoftwareSigner({ issuerName: "", seed, endorsementKey })).rejects.toThrow(
    "seed: this is not a signer's seed",
  );
});
