// NIST P-256, the curve of the issuing CA.

import assert from "node:assert/strict";
import { braces, mod, montgomeryFactor, words } from "./integers.mjs";

const prime = 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n;
const b = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn;
const x = 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296n;
const y = 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5n;
const order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
assert.equal(mod(x ** 3n - 3n * x + b - y * y, prime), 0n);

export function p256Header() {
  const integer = (value) => `{${words(value, 8)}}`;
  const modulus = (name, m) => {
    const fields = [integer(m), integer(2n ** 512n % m), `${montgomeryFactor(m, 32)}U`];
    return `static const modulus ${name} = ${braces(fields, 1)};`;
  };
  return [
    modulus("PRIME", prime),
    modulus("ORDER", order),
    "/* In Montgomery form */",
    `static const integer CURVE_B = ${integer((b << 256n) % prime)};`,
    "/* As a certificate lists them */",
    "enum { DOMAIN_PRIME, DOMAIN_A, DOMAIN_B, DOMAIN_X, DOMAIN_Y, DOMAIN_ORDER, DOMAIN_COUNT };",
    `static const integer DOMAIN[DOMAIN_COUNT] = ${braces([prime, prime - 3n, b, x, y, order].map(integer), 1)};`,
  ];
}
