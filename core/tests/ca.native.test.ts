// Signed files and their ECDSA against node:crypto, on every build.

import { createECDH, createHash, createPrivateKey, sign, verify } from "node:crypto";
import { expect, test } from "vitest";
import { ca, flipBit, fromHex } from "../../tests/support/vectors.ts";
import { primeField, toInteger } from "./model/fields.ts";
import { expectAnswers, hex, optional, request, sized } from "./support/probe.ts";
import { below, nonzero, randomBytes, times } from "./support/random.ts";
import { outputOf, RESULTS } from "./support/results.ts";

const DOMAIN = ca.subarray(68, 260);
const [PRIME, , B, , , N] = times(6, (i) => toInteger(DOMAIN.subarray(32 * i, 32 * (i + 1))));
const GROUP_RL = 0x0f;
const bytes = (...parts) => fromHex(hex(parts));
const header = (type) => bytes(2, 0, 0, type);
const randomBody = () => randomBytes(8 + 16 * below(8));

const certificateOf = (point) => bytes(header(0x11), point, DOMAIN, 0n, 0n);

function authority(secret) {
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(bytes(secret));
  const point = curve.getPublicKey().subarray(1);
  const [d, x, y] = [bytes(secret), point.subarray(0, 32), point.subarray(32)].map((part) =>
    Buffer.from(part).toString("base64url"),
  );
  const key = {
    key: createPrivateKey({ format: "jwk", key: { kty: "EC", crv: "P-256", d, x, y } }),
    dsaEncoding: "ieee-p1363",
  };
  return {
    certificate: certificateOf(point),
    accepts: (file) => verify("sha256", file.subarray(0, -64), key, file.subarray(-64)),
    sign(body) {
      const signature = sign("sha256", bytes(header(GROUP_RL), body), key);
      return [signature.subarray(0, 32), signature.subarray(32)].map(toInteger);
    },
  };
}

const open = (certificate, body, r, s) =>
  request("file_open", GROUP_RL, sized([header(GROUP_RL), body, r, s]), optional(certificate));

const secrets = () => [1n, 2n, N - 1n, nonzero(N), nonzero(N)];

test("Node accepts the core's certificates and signed files", async () => {
  const created = toInteger(await outputOf(request("ca_create", randomBytes(32))));
  for (const secret of [created, ...secrets()]) {
    const { certificate, accepts } = authority(secret);
    const body = randomBody();
    const ours = await outputOf(request("ca_certify", secret, randomBytes(32)));
    const file = await outputOf(request("ca_sign", GROUP_RL, sized(body), secret, randomBytes(32)));
    expect(hex(ours.subarray(0, -64))).toBe(hex(certificate.subarray(0, -64)));
    expect(hex(file.subarray(0, -64))).toBe(hex([header(GROUP_RL), body]));
    expect([ours, file, flipBit(file, 40)].map(accepts)).toEqual([true, true, false]);
  }
});

test("the core accepts Node's signatures, with high and low s", () =>
  expectAnswers(
    secrets().flatMap((secret) => {
      const { certificate, sign: signBody } = authority(secret);
      const body = randomBody();
      const [r, s] = signBody(body);
      return [s, N - s].map((either) => [open(certificate, body, r, either), [RESULTS.OK, body]]);
    }),
  ));

test("it refuses another body, another CA, and r or s that is changed or out of range", () => {
  const signer = authority(nonzero(N));
  const body = randomBody();
  const [r, s] = signer.sign(body);
  const wrong = (value) => [value ^ 1n, 0n, N, 2n ** 256n - 1n];
  const requests = [
    open(signer.certificate, flipBit(body, 0), r, s),
    open(ca, body, r, s),
    open(signer.certificate, body, 0n, 0n),
    ...wrong(r).map((other) => open(signer.certificate, body, other, s)),
    ...wrong(s).map((other) => open(signer.certificate, body, r, other)),
  ];
  return expectAnswers(requests.map((line) => [line, RESULTS.CA_SIGNATURE]));
});

test("s + n does not pass for s", () => {
  // Only a small s leaves room for that, so the key is solved for: s k = e + r d, with k = 1.
  const Fn = primeField(N);
  const body = randomBody();
  const r = toInteger(DOMAIN.subarray(96, 128));
  const s = 5n;
  const e = toInteger(
    createHash("sha256")
      .update(bytes(header(GROUP_RL), body))
      .digest(),
  );
  const { certificate } = authority(Fn.mul(Fn.sub(s, e), Fn.invert(r)));
  return expectAnswers([
    [open(certificate, body, r, s), [RESULTS.OK, body]],
    [open(certificate, body, r, s + N), RESULTS.CA_SIGNATURE],
  ]);
});

test("a certificate must hold a canonical point of P-256, and its exact parameters", () => {
  const signer = authority(nonzero(N));
  const body = randomBody();
  const signature = signer.sign(body);
  const rootOfB = primeField(PRIME).pow(B, (PRIME + 1n) / 4n);
  const bad = [
    ...times(4, (byte) => flipBit(signer.certificate, 8 * byte)),
    ...times(8, (field) => flipBit(signer.certificate, 32 + 256 * field + below(256))),
    certificateOf([0n, 0n]),
    certificateOf([PRIME, rootOfB]),
    signer.certificate.subarray(0, -1),
    signer.certificate.subarray(4, -64),
    bytes(signer.certificate, 0),
    bytes(),
  ];
  return expectAnswers([
    [open(certificateOf([0n, rootOfB]), body, ...signature), RESULTS.CA_SIGNATURE],
    ...bad.map((certificate) => [open(certificate, body, ...signature), RESULTS.CA_CERTIFICATE]),
  ]);
});

test("a secret key must be in [1, n - 1]", () =>
  expectAnswers(
    [0n, N, 2n ** 256n - 1n].flatMap((secret) => [
      [request("ca_certify", secret, randomBytes(32)), RESULTS.KEY_ENCODING],
      [
        request("ca_sign", GROUP_RL, sized(randomBody()), secret, randomBytes(32)),
        RESULTS.KEY_ENCODING,
      ],
    ]),
  ));

test("two files do not share a nonce when the entropy repeats", async () => {
  const secret = nonzero(N);
  const [first, second] = await Promise.all(
    times(2, () => outputOf(request("ca_sign", GROUP_RL, sized(randomBody()), secret, 0n))),
  );
  expect(first.subarray(-64, -32)).not.toEqual(second.subarray(-64, -32));
});
