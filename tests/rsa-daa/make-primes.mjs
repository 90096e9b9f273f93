// `node tests/rsa-daa/make-primes.mjs` replaces primes.json. Safe primes are too slow to find in
// each run. These are published, so a group made from them protects nothing.

import { generatePrimeSync } from "node:crypto";
import { writeFileSync } from "node:fs";

const prime = (bits, options) => generatePrimeSync(bits, { bigint: true, ...options });
const hasBits = (value, bits) => value.toString(2).length === bits;

function safePrimes() {
  for (;;) {
    const [p, q] = [prime(1024, { safe: true }), prime(1024, { safe: true })];
    if (p !== q && hasBits(p * q, 2048)) return { p, q };
  }
}

function pseudonymPrimes() {
  for (;;) {
    const rho = prime(208);
    const Gamma = prime(1632, { add: 2n * rho, rem: 1n });
    if (hasBits(Gamma, 1632) && ((Gamma - 1n) / rho) % rho !== 0n) return { rho, Gamma };
  }
}

const inHex = (_, value) => (typeof value === "bigint" ? `0x${value.toString(16)}` : value);
const text = JSON.stringify({ ...safePrimes(), ...pseudonymPrimes() }, inHex, 2);
writeFileSync(new URL("primes.json", import.meta.url), `${text}\n`);
