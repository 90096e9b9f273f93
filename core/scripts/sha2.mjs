// The constants of FIPS 180-4, from their definition.

import { braces } from "./integers.mjs";

function primes(count) {
  const found = [];
  for (let n = 2n; found.length < count; n++) {
    if (found.every((prime) => n % prime !== 0n)) found.push(n);
  }
  return found;
}

/** The first 64 bits of the fractional part of a root. */
function fraction(value, degree) {
  let root = 0n;
  for (let bit = 1n << 70n; bit > 0n; bit >>= 1n) {
    if ((root + bit) ** degree <= value << (64n * degree)) root += bit;
  }
  return BigInt.asUintN(64, root);
}

// FIPS 180-4, section 5.3.6.2: these come from a run of SHA-512 itself.
const SHA512_256_START = [
  0x22312194fc2bf72cn,
  0x9f555fa3c84c64c2n,
  0x2393b86b6f53b151n,
  0x963877195940eabdn,
  0x96283ee2a88effe3n,
  0xbe5e1e2553863992n,
  0x2b0199fc2c85b8aan,
  0x0eb72ddc81c52ca2n,
];

export function sha2Header() {
  const table = (name, values, bits) => {
    const hex = (value) => (value >> BigInt(64 - bits)).toString(16).padStart(bits / 4, "0");
    const items = values.map((value) => `0x${hex(value).toUpperCase()}`);
    return `static const uint${bits}_t ${name}[${values.length}] = ${braces(items, 256 / bits)};`;
  };
  const cubeRoots = primes(80).map((prime) => fraction(prime, 3n));
  const squareRoots = primes(16).map((prime) => fraction(prime, 2n));
  return [
    table("SHA256_ROUND", cubeRoots.slice(0, 64), 32),
    table("SHA256_START", squareRoots.slice(0, 8), 32),
    "#ifndef ANONATTEST_SHA256_ONLY",
    table("SHA512_ROUND", cubeRoots, 64),
    table("SHA512_START", squareRoots.slice(0, 8), 64),
    table("SHA384_START", squareRoots.slice(8), 64),
    table("SHA512_256_START", SHA512_256_START, 64),
    "#endif",
  ];
}
