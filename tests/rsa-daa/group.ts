import { type Decoded, PUBLIC_KEY, ROGUE_KEY } from "./formats.js";
import { hashBasename } from "./hashes.js";
import { invert, randomBits } from "./integers.js";
import { BITS, type HOST_MASKS, type TPM_MASKS } from "./lengths.js";
import { Modulus, type Power } from "./modulus.js";
import { demand } from "./steps.js";

export type PublicKey = Decoded<typeof PUBLIC_KEY>;
export type KeyHalves = Decoded<typeof ROGUE_KEY>;

/** Secrets, their masks or their responses: a proof puts each through the same equations. */
export type TpmExponents = Record<keyof typeof TPM_MASKS, bigint>;
export type HostExponents = Record<keyof typeof HOST_MASKS, bigint>;

/** An issuer's public key, and the equations that more than one party evaluates. */
export class Group {
  readonly key: PublicKey;
  readonly modN: Modulus;
  readonly modGamma: Modulus;
  readonly ZInverse: bigint;
  readonly #hInverse: bigint;

  constructor(publicKey: Uint8Array) {
    this.key = PUBLIC_KEY.decode(publicKey);
    const { N, gPrime, g, h, S, Z, R0, R1, gamma, Gamma } = this.key;
    this.ZInverse = invert(Z, N);
    this.#hInverse = invert(h, N);
    this.modN = new Modulus(N, [gPrime, g, h, this.#hInverse, S, this.ZInverse, R0, R1]);
    this.modGamma = new Modulus(Gamma, [gamma]);
  }

  /** The base of a pseudonym: the basename's, or without one a random base. */
  base(basename?: Uint8Array): bigint {
    const { gamma, Gamma, rho } = this.key;
    return basename
      ? this.modGamma.power(hashBasename(basename), (Gamma - 1n) / rho)
      : this.modGamma.power(gamma, 1n + (randomBits(BITS.rho + BITS.slack) % (rho - 1n)));
  }

  checkOrder(value: bigint, name: string): void {
    const { Gamma, rho } = this.key;
    const hasOrder = value > 1n && value < Gamma && this.modGamma.power(value, rho) === 1n;
    demand(hasOrder, `${name} does not have order rho`);
  }

  checkResidue(value: bigint, name: string): void {
    demand(value > 0n && value < this.key.N, `${name} is out of range`);
  }

  /** zeta^(f0 + 2^104 f1), for a zeta of order rho, times `others`. */
  pseudonym(zeta: bigint, { f0, f1 }: KeyHalves, ...others: Power[]): bigint {
    const f = (f0 + (f1 << BigInt(BITS.keyHalf))) % this.key.rho;
    return this.modGamma.product([[zeta, f], ...others]);
  }

  checkNotRogue(zeta: bigint, pseudonym: bigint, rogueList: readonly Uint8Array[]): void {
    const isOwner = (key: Uint8Array) => this.pseudonym(zeta, ROGUE_KEY.decode(key)) === pseudonym;
    demand(!rogueList.some(isOwner), "rogue key");
  }

  /** The powers whose exponents only a TPM knows. */
  keyPowers({ f0, f1, v }: TpmExponents): Power[] {
    const { R0, R1, S } = this.key;
    return [
      [R0, f0],
      [R1, f1],
      [S, v],
    ];
  }

  /** Z / (U S^v''), of which A is the e-th root. */
  certified(U: bigint, vIssuer: bigint): bigint {
    const { N, S, Z } = this.key;
    return (Z * invert(U * this.modN.power(S, vIssuer), N)) % N;
  }

  /** The host's share of a signature's three equations modulo N. */
  hostPowers(T1: bigint, T2: bigint, x: HostExponents): Record<"F1" | "F2" | "F3", Power[]> {
    return {
      F1: [
        [T1, x.e],
        [this.#hInverse, x.ew],
      ],
      F2: this.commitmentPowers(x.w, x.e, x.r),
      F3: [[T2, -x.e], ...this.commitmentPowers(x.ew, x.ee, x.er)],
    };
  }

  /** g^w h^e g'^r, the form of T2. */
  commitmentPowers(w: bigint, e: bigint, r: bigint): Power[] {
    const { gPrime, g, h } = this.key;
    return [
      [g, w],
      [h, e],
      [gPrime, r],
    ];
  }
}
