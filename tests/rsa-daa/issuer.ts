import { checkPrimeSync, randomBytes } from "node:crypto";
import { seal } from "./endorsement.js";
import {
  APPLICATION,
  CHALLENGE,
  HOST_NONCE,
  ISSUER_KEY,
  KEY_PROOF,
  OFFER,
  PUBLIC_KEY,
} from "./formats.js";
import { Group } from "./group.js";
import { endorsementTag, joinDigest, offerChallenge, tpmChallenge } from "./hashes.js";
import { bytesFor, invert, mapValues, mod, randomBits } from "./integers.js";
import { BITS, BLINDING_BITS, JOIN_MASKS, LEAST_E } from "./lengths.js";
import { Modulus } from "./modulus.js";
import primes from "./primes.json" with { type: "json" };
import { checkRanges } from "./responses.js";
import { demand } from "./steps.js";

const { p, q, rho, Gamma } = mapValues(primes, BigInt);
const N = p * q;
/** The order of the squares modulo N. */
const m = ((p - 1n) / 2n) * ((q - 1n) / 2n);
const qInverse = invert(q, p);

const randomExponent = () => randomBits(BLINDING_BITS) % m;

/** A power modulo N, faster for knowing its factors. */
function secretPower(base: bigint, exponent: bigint): bigint {
  const modulo = (prime: bigint) => new Modulus(prime).power(base % prime, exponent % (prime - 1n));
  const [modP, modQ] = [modulo(p), modulo(q)];
  return modQ + q * mod((modP - modQ) * qInverse, p);
}

/** Each random element generates its group, except with a chance below 2^-200. */
function createPublicKey(): Uint8Array {
  const randomPower = (base: bigint) => secretPower(base, randomExponent());
  const gPrime = randomBits(BLINDING_BITS) ** 2n % N;
  const [g, h] = [randomPower(gPrime), randomPower(gPrime)];
  const [S, Z] = [randomPower(h), randomPower(h)];
  const [R0, R1] = [randomPower(S), randomPower(S)];
  const gamma = new Modulus(Gamma).power(randomBits(BITS.Gamma + BITS.slack), (Gamma - 1n) / rho);
  return PUBLIC_KEY.encode({ N, gPrime, g, h, S, Z, R0, R1, gamma, Gamma, rho });
}

function randomPrimeE(): bigint {
  for (;;) {
    const candidate = LEAST_E + (randomBits(BITS.eInterval - 1) | 1n);
    if (checkPrimeSync(candidate)) return candidate;
  }
}

/** The issuer of a new group on the published primes. Each step of a join returns the next. */
export class Issuer {
  readonly name: Uint8Array;
  readonly publicKey = createPublicKey();
  readonly secretKey = ISSUER_KEY.encode({ p, q });
  readonly #group = new Group(this.publicKey);
  readonly #endorsementKeys: readonly bigint[];
  readonly #zeta: bigint;

  /** `endorsementKeys` are those of the TPMs that may join. */
  constructor(name: Uint8Array, endorsementKeys: readonly bigint[]) {
    this.name = name;
    this.#endorsementKeys = endorsementKeys;
    this.#zeta = this.#group.base(name);
  }

  admit(application: Uint8Array, rogueList: readonly Uint8Array[]) {
    const { endorsementKey, U, NI } = APPLICATION.decode(application);
    demand(this.#endorsementKeys.includes(endorsementKey), "unknown endorsement key");
    this.#group.checkNotRogue(this.#zeta, NI, rogueList);
    return { challenge: () => this.#challenge(endorsementKey, U, NI) };
  }

  #challenge(endorsementKey: bigint, U: bigint, NI: bigint) {
    const nonce = randomBits(BITS.hash);
    const secret = randomBytes(bytesFor(BITS.hash));
    const check = (proof: Uint8Array) => {
      const { c, nt, s, tag } = KEY_PROOF.decode(proof);
      const group = this.#group;
      group.checkResidue(U, "U");
      // Otherwise a rogue key could slip past the list as -NI, with any even challenge.
      group.checkOrder(NI, "NI");
      checkRanges(s, JOIN_MASKS);
      demand(tag === endorsementTag(U, secret), "wrong endorsement tag");
      const maskedU = group.modN.product([[U, -c], ...group.keyPowers(s)]);
      const maskedNI = group.pseudonym(this.#zeta, s, [NI, rho - c]);
      const digest = joinDigest(group.key, { U, NI, maskedU, maskedNI, nonce });
      demand(c === tpmChallenge(digest, nt), "the TPM's proof fails");
      return { certify: () => this.#certify(U) };
    };
    return {
      message: CHALLENGE.encode({ nonce, sealedSecret: seal(endorsementKey, secret) }),
      check,
    };
  }

  #certify(U: bigint) {
    const e = randomPrimeE();
    const vIssuer = (1n << BigInt(BITS.v - 1)) + randomBits(BITS.v - 1);
    const B = this.#group.certified(U, vIssuer);
    const root = invert(e, m);
    const A = secretPower(B, root);
    const offer = (hostNonce: Uint8Array) => {
      const { nonce } = HOST_NONCE.decode(hostNonce);
      const mask = randomExponent();
      const maskedA = secretPower(B, mask);
      const c = offerChallenge(this.#group.key, { U, vIssuer, A, maskedA, nonce });
      return OFFER.encode({ A, e, vIssuer, c, se: mod(mask - c * root, m) });
    };
    return { offer };
  }
}
