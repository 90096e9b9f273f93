import { createPublicKey, verify } from "node:crypto";
import { createCa, openSignedFile } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { CURVES, epidOn } from "../../../tests/support/curves.ts";
import { thrownBy } from "../../../tests/support/errors.ts";
import { flipBit } from "../../../tests/support/vectors.ts";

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

describe.each(CURVES)("on %s", (curve) => {
  const { read, ca, group, bareOf } = epidOn(curve);

  const FILES = [
    ["group", group],
    ["privRl", read("privrl")],
    ["sigRl", read("sigrl")],
    ["groupRl", read("grouprl")],
  ];

  test.each(FILES)(
    "a signed %s has the known layout, and OpenSSL accepts it",
    async (type, file) => {
      const authority = await createCa({ curve, key: read("ca-secret") });
      const body = await openSignedFile({ type, file, ca });
      expect(body).toEqual(bareOf(file));
      const signed = authority.sign(type, body);
      expect(withoutSignature(signed)).toEqual(withoutSignature(file));
      expect(opensslAccepts(signed, ca)).toBe(true);
    },
  );

  test("a certificate has the known layout, and is self-signed", async () => {
    const { certificate } = await createCa({ curve, key: read("ca-secret") });
    expect(withoutSignature(certificate)).toEqual(withoutSignature(ca));
    expect(opensslAccepts(certificate, certificate)).toBe(true);
  });

  test("a new CA loads again from its key, and no other vouches for its files", async () => {
    const first = await createCa({ curve });
    const file = (await createCa({ curve, key: first.exportKey() })).sign("group", group);
    const open = (options) =>
      openSignedFile({ type: "group", file, ca: first.certificate, ...options });
    expect(await open()).toEqual(read("group-bare"));
    await expect(open({ ca })).rejects.toMatchObject({ code: "untrusted" });
    await expect(open({ file: flipBit(file, 8 * 20) })).rejects.toMatchObject({
      code: "untrusted",
    });
    await expect(open({ ca: undefined })).rejects.toThrow(TypeError);
  });

  test("a CA signs nothing that would not load", async () => {
    const authority = await createCa({ curve });
    const refusalOf = (type, name) => thrownBy(() => authority.sign(type, read(name))).reason;
    expect(refusalOf("group", "group-w-plus-order-13")).toBe("group-subgroup");
    expect(refusalOf("sigRl", "sigrl-entry-plus-order-3")).toBe("list-entry");
    expect(() => authority.sign("verifierRl", new Uint8Array(88))).toThrow(TypeError);
  });

  test("a key that is missing or unsound does not make a new CA", async () => {
    await expect(createCa({ curve, key: undefined })).rejects.toThrow(TypeError);
    await expect(createCa({ curve, key: new Uint8Array(31) })).rejects.toMatchObject({
      reason: "key-size",
    });
    await expect(createCa({ curve, key: new Uint8Array(32) })).rejects.toMatchObject({
      code: "malformed",
    });
  });
});
