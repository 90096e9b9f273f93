import { randomBytes } from "node:crypto";
import { EndorsementKey } from "./endorsement.js";
import { MEMBER_KEY, ROGUE_KEY } from "./formats.js";
import type { Group, TpmExponents } from "./group.js";
import { endorsementTag, hashSeed } from "./hashes.js";
import { mapValues, randomBits } from "./integers.js";
import { BITS, BLINDING_BITS } from "./lengths.js";
import { respond } from "./responses.js";

const SEED_BYTES = 32;

/** A chip, with its DAAseed and its endorsement key. */
export class Tpm {
  readonly #seed = randomBytes(SEED_BYTES);
  readonly #endorsementKey = new EndorsementKey();

  get endorsementKey(): bigint {
    return this.#endorsementKey.modulus;
  }

  /** The same name and counter give the same f0 and f1, with a new v'. */
  createKey(group: Group, issuerName: Uint8Array, counter: number): TpmKey {
    const f = hashSeed(this.#seed, counter, issuerName) % group.key.rho;
    const [f0, f1] = [BigInt.asUintN(BITS.keyHalf, f), f >> BigInt(BITS.keyHalf)];
    return new TpmKey(group, { f0, f1, v: randomBits(BLINDING_BITS) });
  }

  endorse(U: bigint, sealedSecret: bigint): bigint {
    return endorsementTag(U, this.#endorsementKey.open(sealedSecret));
  }
}

/** A key inside a TPM. Each `zeta` must have passed `Group.checkOrder`. */
export class TpmKey {
  readonly #group: Group;
  readonly #secrets: TpmExponents;

  constructor(group: Group, secrets: TpmExponents) {
    this.#group = group;
    this.#secrets = secrets;
  }

  /** U, while v is still v'. */
  commitment(): bigint {
    return this.#group.modN.product(this.#group.keyPowers(this.#secrets));
  }

  pseudonym(zeta: bigint): bigint {
    return this.#group.pseudonym(zeta, this.#secrets);
  }

  /** Starts a proof: the commitment and the pseudonym of fresh masks, and the way to finish it. */
  startProof(zeta: bigint, maskBits: Record<keyof TpmExponents, number>) {
    const masks = mapValues(maskBits, randomBits);
    const masked = new TpmKey(this.#group, masks);
    return {
      commitment: masked.commitment(),
      pseudonym: masked.pseudonym(zeta),
      respond: (c: bigint) => respond(masks, c, this.#secrets),
    };
  }

  /** The key that signs, with v = v' + v''. */
  complete(vIssuer: bigint): TpmKey {
    return new TpmKey(this.#group, { ...this.#secrets, v: this.#secrets.v + vIssuer });
  }

  /** What breaking the chip would give, and the part of it that goes on a rogue list. */
  extract(): { memberKey: Uint8Array; rogueKey: Uint8Array } {
    return {
      memberKey: MEMBER_KEY.encode(this.#secrets),
      rogueKey: ROGUE_KEY.encode(this.#secrets),
    };
  }
}
