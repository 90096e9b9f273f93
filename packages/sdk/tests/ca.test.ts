import { createPublicKey, verify } from "node:crypto";
import { createCa, openSignedFile } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { ca, flipBit, group, vector } from "../../../tests/support/vectors.ts";

const FILES = [
  ["group", group],
  ["privRl", vector("sha256/privrl-3.bin")],
  ["sigRl", vector("sha256/sigrl-5.bin")],
  ["groupRl", vector("grouprl-other-groups.bin")],
];
const withoutSignature = (file) => file.subarray(0, -64);

function opensslAccepts(file, certificate) {
  const [x, y] = [4, 36].map((start) =>
    Buffer.from(certificate.subarray(start, start + 32)).toString("base64url"),
  );
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  return verify(
    "sha256",
    withoutSignature(file),
    { key, dsaEncoding: "ieee-p1363" },
    file.subarray(-64),
  );
}

test.each(FILES)("a signed %s has the known layout, and OpenSSL accepts it", async (type, file) => {
  const authority = await createCa({ key: vector("ca-secret.bin") });
  const body = await openSignedFile({ type, file, ca });
  expect(body).toEqual(file.subarray(4, -64));
  const signed = authority.sign(type, body);
  expect(withoutSignature(signed)).toEqual(withoutSignature(file));
  expect(opensslAccepts(signed, ca)).toBe(true);
});

test("a certificate has the known layout, and is self-signed", async () => {
  const { certificate } = await createCa({ key: vector("ca-secret.bin") });
  expect(withoutSignature(certificate)).toEqual(withoutSignature(ca));
  expect(opensslAccepts(certificate, certificate)).toBe(true);
});

test("a new CA loads again from its key, and no other vouches for its files", async () => {
  const first = await createCa();
  const file = (await createCa({ key: first.exportKey() })).sign("group", group);
  const open = (options) =>
    openSignedFile({ type: "group", file, ca: first.certificate, ...options });
  expect(await open()).toEqual(vector("sha256/group-bare.bin"));
  await expect(open({ ca })).rejects.toMatchObject({ code: "untrusted" });
  await expect(open({ file: flipBit(file, 99) })).rejects.toMatchObject({ code: "untrusted" });
  await expect(open({ ca: undefined })).rejects.toThrow(TypeError);
});

test("a CA signs nothing that would not load", async () => {
  const authority = await createCa();
  const refusalOf = (type, name) => thrownBy(() => authority.sign(type, vector(name))).reason;
  expect(refusalOf("group", "odd/group-w-outside-subgroup.group.bin")).toBe("group-subgroup");
  expect(refusalOf("sigRl", "odd/sigrl-entry-identity.sigRl.bin")).toBe("list-entry");
  expect(() => authority.sign("verifierRl", new Uint8Array(88))).toThrow(TypeError);
});

test("a key that is missing or unsound does not make a new CA", async () => {
  await expect(createCa({ key: undefined })).rejects.toThrow(TypeError);
  await expect(createCa({ key: new Uint8Array(31) })).rejects.toMatchObject({ reason: "key-size" });
  await expect(createCa({ key: new Uint8Array(32) })).rejects.toMatchObject({ code: "malformed" });
});
