/** The scheme's parameters, in bits. */
export const BITS = {
  modulus: 2048,
  /** Each of f0 and f1. */
  keyHalf: 104,
  e: 368,
  eInterval: 120,
  v: 2536,
  /** What a random value has beyond the one that it hides. */
  slack: 80,
  hash: 160,
  Gamma: 1632,
  rho: 208,
} as const;

/** Of v', w and r, whose powers must look uniform to someone who knows the group's order. */
export const BLINDING_BITS = BITS.modulus + BITS.slack;

/** A credential's prime e lies between these, inclusive. */
export const LEAST_E = 1n << BigInt(BITS.e - 1);
export const GREATEST_E = LEAST_E + (1n << BigInt(BITS.eInterval - 1));

/** A mask hides the product of a challenge and a secret. */
const maskFor = (secretBits: number) => secretBits + BITS.hash + BITS.slack;
const KEY_MASKS = { f0: maskFor(BITS.keyHalf), f1: maskFor(BITS.keyHalf) };

/** The masks of each proof, named after the secrets that they hide. */
export const JOIN_MASKS = { ...KEY_MASKS, v: maskFor(BLINDING_BITS) };
export const TPM_MASKS = { ...KEY_MASKS, v: maskFor(BITS.v) };
export const HOST_MASKS = {
  e: maskFor(BITS.eInterval),
  ee: maskFor(2 * BITS.e + 1),
  w: maskFor(BLINDING_BITS),
  r: maskFor(BLINDING_BITS),
  ew: maskFor(BITS.e + BLINDING_BITS + 1),
  er: maskFor(BITS.e + BLINDING_BITS + 1),
};

/** An honest response has at most one bit more than its mask. */
export const responseBits = (maskBits: number) => maskBits + 1;
