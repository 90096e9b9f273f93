/**
 * RSA-DAA (Brickell, Camenisch and Chen, 2004) at full size, as the baseline that ECC-DAA is timed
 * against. It is not for use: BigInt takes variable time, the issuer's primes are in primes.json,
 * and the issuer does not prove its key well formed. The encodings and hash inputs are our own, so
 * it does not talk to a TPM 1.2.
 *
 * Variables have their customary names, and steps the numbers that they have in Table 1 of Chen,
 * Page and Smart, "On the Design and Implementation of an Efficient DAA Scheme".
 */

export * as formats from "./formats.js";
export { Group } from "./group.js";
export { Issuer } from "./issuer.js";
export { join } from "./join.js";
export { sign } from "./sign.js";
export { Tpm } from "./tpm.js";
export { areLinked, verify } from "./verify.js";
