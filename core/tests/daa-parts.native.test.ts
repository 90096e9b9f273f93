// What only DAA uses: its sums against the model, and its ciphers against node:crypto.

import {
  createCipheriv,
  createECDH,
  createHmac,
  generateKeyPairSync,
  privateDecrypt,
} from "node:crypto";
import { describe, expect, test } from "vitest";
import { flipBit } from "../../tests/support/vectors.ts";
import { primeField, toInteger } from "./model/fields.ts";
import { CURVES, FP256BN } from "./support/curves.ts";
import { agreedAnswers, expectAnswers } from "./support/daa.ts";
import { hex, request, sized } from "./support/probe.ts";
import { awkward, nonzero, oneOf, randomBytes, times, uniform } from "./support/random.ts";

describe.each(CURVES)("$name", (curve) => {
  const { G1, G2, p, request } = curve;
  const expectAnswers = (cases) => curve.expectAnswers(cases, curve.builds.daa);

  test("g1_terms, in place, for each way to fill the lanes", () =>
    expectAnswers(
      [1, 2, 3, 4, 5, 9].map((count) => {
        const terms = times(count, () => [oneOf([0n, 1n, nonzero(p)]), awkward(p)]);
        return [
          request(
            "g1_terms",
            terms.map(([log, k]) => [G1.fromLogarithm(log), k]),
          ),
          terms.map(([log, k]) => G1.fromLogarithm((log * k) % p)),
        ];
      }),
    ));

  test("g1_column_sums, with the identity, doubles and opposites", () => {
    const point = G1.fromLogarithm(nonzero(p));
    const points = [G1.O, G1.generator, point, G1.neg(point)];
    return expectAnswers(
      [1, 3, 4, 5].flatMap((width) =>
        [0, 1, 2, 2, 6].map((count) => {
          const rows = times(count, () => times(width, () => oneOf(points)));
          const sums = times(width, (i) => rows.reduce((sum, row) => G1.add(sum, row[i]), G1.O));
          return [request("g1_column_sums", width, count, rows), sums];
        }),
      ),
    );
  });

  test("g2_sum_vartime", () => {
    const [log, k] = [nonzero(p), nonzero(p)];
    const [first, second] = [G2.generator, G2.fromLogarithm(log)];
    const pairs = [
      ...times(3, () => [awkward(p), awkward(p)]),
      ...[0n, p - 1n].flatMap((j) => [0n, 1n].map((other) => [j, other])),
      [p - ((log * k) % p), k],
    ];
    return expectAnswers([
      ...pairs.map(([i, j]) => [
        request("g2_sum_vartime", first, i, second, j),
        G2.fromLogarithm((i + j * log) % p),
      ]),
      [request("g2_sum_vartime", first, k, first, k), G2.fromLogarithm((2n * k) % p)],
    ]);
  });
});

test("AES-128-CFB, both ways", () =>
  expectAnswers(
    [0, 1, 15, 16, 17, 34, 128].flatMap((size) => {
      const [key, plain] = [randomBytes(16), randomBytes(size)];
      const cipher = createCipheriv("aes-128-cfb", key, Buffer.alloc(16)).update(plain);
      return [
        [request("aes_cfb", key, false, sized(plain)), cipher],
        [request("aes_cfb", key, true, sized(cipher)), plain],
      ];
    }),
  ));

test("HMAC, at each size up to two blocks", () =>
  expectAnswers(
    times(130, (size) => {
      const [key, ...parts] = [32, size >> 1, size - (size >> 1)].map(randomBytes);
      const tag = createHmac("sha256", key).update(Buffer.concat(parts)).digest();
      return [request("hmac", key, parts.map(sized)), tag];
    }),
  ));

test("RSA, at the ends of the ranges of modulus and block", () => {
  const wide = (value) => value.toString(16).padStart(512, "0");
  const moduli = [
    2n ** 2047n + 1n,
    2n ** 2048n - 1n,
    toInteger(randomBytes(256)) | (2n ** 2047n + 1n),
  ];
  return expectAnswers(
    moduli.flatMap((n) =>
      [0n, 1n, n - 1n, toInteger(randomBytes(256)) % n].map((block) => [
        request("rsa_encrypt", wide(block), wide(n)),
        wide(primeField(n).pow(block, 65537n)),
      ]),
    ),
  );
});

test("RSA-OAEP decrypts under its label, and its random bytes count", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const modulus = Buffer.from(privateKey.export({ format: "jwk" }).n, "base64url");
  const message = randomBytes(32);
  const labels = ["IDENTITY\0", "IDENTITY\0", ""].map((label) => Buffer.from(label));
  const blocks = await agreedAnswers(
    labels.map((label) =>
      request("rsa_oaep_encrypt", modulus, sized(label), message, randomBytes(32)),
    ),
  );
  expect(blocks[0]).not.toBe(blocks[1]);
  for (const [i, oaepLabel] of labels.entries()) {
    const options = { key: privateKey, oaepHash: "sha256", oaepLabel };
    expect(privateDecrypt(options, Buffer.from(blocks[i], "hex"))).toEqual(message);
  }
});

test("agreement on P-256, also with a scalar above its order, as BN_P256's may be", async () => {
  const order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
  const publicKey = (k) => {
    const party = createECDH("prime256v1");
    party.setPrivateKey(hex(k % order), "hex");
    return party.getPublicKey().subarray(1);
  };
  const other = nonzero(order);
  const peer = publicKey(other);
  await expectAnswers([
    ...[1n, order - 1n, order + 1n, FP256BN.p - 1n, uniform(order)].map((k) => [
      request("p256_agree", k, peer),
      [true, publicKey(k), publicKey(k * other)],
    ]),
    ...[flipBit(peer, 300), Buffer.alloc(64), Buffer.alloc(64, 255)].map((bad) => [
      request("p256_agree", 1n, bad),
      false,
    ]),
  ]);
});
