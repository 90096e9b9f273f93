// Boneh and Franklin's identity-based encryption, in its basic form, which does not detect a changed
// ciphertext. For study only: this pairing has about 59 bits of security.

import { createHash } from "node:crypto";
import { createCurve } from "anonattest/eta";

// Decryption pairs a secret point.
const curve = await createCurve({ multiplier: "constant-time" });

const masterKey = curve.randomScalar();
const publicKey = curve.generator.multiply(masterKey);

/** D = s H1(identity) */
const extract = (identity) => curve.hashToPoint(identity).multiply(masterKey);

/** bytes XOR H2(value) */
function mask(bytes, value) {
  const pad = createHash("shake256", { outputLength: bytes.length }).update(value.toBytes());
  return pad.digest().map((byte, i) => byte ^ bytes[i]);
}

/** U = k P, and the mask is e(H1(identity), s P)^k. */
function encrypt(identity, text) {
  const k = curve.randomScalar();
  const value = curve.pair(curve.hashToPoint(identity), publicKey).power(k);
  return { u: curve.generator.multiply(k).toBytes(), v: mask(Buffer.from(text), value) };
}

/** e(D, U) is the same value. */
const decrypt = (key, { u, v }) => mask(v, curve.pair(key, curve.pointFromBytes(u)));

const ciphertext = encrypt("alice@example.org", "attack at dawn");
console.log(`Alice reads: ${decrypt(extract("alice@example.org"), ciphertext)}`);
console.log(`Bob reads: ${decrypt(extract("bob@example.org"), ciphertext).toString("hex")}`);
