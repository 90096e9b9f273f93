import {
  createMember,
  createRevocationList,
  createVerifier,
  cutProofs,
  findCoveredEntries,
  padProofs,
  readRevocationRequest,
  withoutProofs,
} from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { ca, group, key, vector } from "../../../tests/support/vectors.ts";

const verifier = await createVerifier({ group });
const { groupId } = verifier;

test("the request files of Intel's tools are read record by record", () => {
  const recordsOf = (kind) => readRevocationRequest(vector(`sha256/request-revoke-${kind}.bin`));
  for (const record of recordsOf("key")) {
    expect(record).toMatchObject({ list: "privRl", groupId, key: { length: 144 } });
  }
  for (const { signature, message, ...rest } of recordsOf("signature")) {
    expect(rest).toEqual({ list: "sigRl", groupId });
    expect(verifier.verify(signature, message).status).toBe("valid");
  }
  expect(recordsOf("group")[0]).toEqual({
    list: "groupRl",
    groupId,
    reasonCode: expect.any(Number),
  });
});

test("a request that is cut short, or another file, is malformed", () => {
  for (const file of [
    vector("sha256/request-revoke-signature.bin").subarray(0, -1),
    key,
    new Uint8Array(),
  ]) {
    expect(() => readRevocationRequest(file)).toThrow(
      expect.objectContaining({ code: "malformed" }),
    );
  }
});

test("the SigRL entries of revoked keys are found, plain or split", async () => {
  const keys = ["member", "member-split", "member-sig-revoked"].map((name) =>
    vector(`sha256/${name}.bin`),
  );
  const sigRl = await createRevocationList({ kind: "sigRl", group, ca });
  for (const key of keys) sigRl.add({ signature: (await createMember({ group, key })).sign("") });
  const privRl = await createRevocationList({ kind: "privRl", group, ca });
  const covered = () =>
    findCoveredEntries({ group, sigRl: sigRl.toBytes(), privRl: privRl.toBytes(), workers: 0 });
  expect(await covered()).toEqual([]);
  privRl.add([{ key: keys[1] }, { key: keys[0] }]);
  expect(await covered()).toEqual(sigRl.entries().slice(0, 2));
  await expect(findCoveredEntries({ group, sigRl: sigRl.toBytes() })).rejects.toThrow(TypeError);
});

test.each([
  ["member", 360],
  ["member-split", 392],
])("a signature of %s still verifies without its proofs", async (name, size) => {
  const sigRl = vector("sha256/sigrl-4.bin");
  const signature = (await createMember({ group, key: vector(`sha256/${name}.bin`), sigRl })).sign(
    "",
  );
  const short = withoutProofs(signature);
  expect([cutProofs(signature), padProofs(short)]).toEqual([short, short]);
  expect([short.length, verifier.verify(short, "").status]).toEqual([size, "valid"]);
  expect((await createVerifier({ group, sigRl })).verify(signature, "").status).toBe("valid");
  expect(() => withoutProofs(signature.subarray(1))).toThrow(
    expect.objectContaining({ code: "malformed" }),
  );
});
