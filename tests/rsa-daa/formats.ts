/** All that is sent or stored, as big-endian integers of fixed width. Layouts give their bits. */

import { bytesFor, mapValues, toBytes, toInteger } from "./integers.js";
import { BITS, HOST_MASKS, JOIN_MASKS, responseBits, TPM_MASKS } from "./lengths.js";
import { demand } from "./steps.js";

type Layout = { readonly [name: string]: number | Layout };
type Values<L> = { readonly [Name in keyof L]: L[Name] extends number ? bigint : Values<L[Name]> };
export type Decoded<F extends Format<Layout>> = ReturnType<F["decode"]>;

const sizeOf = (part: number | Layout): number =>
  typeof part === "number"
    ? bytesFor(part)
    : Object.values(part).reduce<number>((sum, field) => sum + sizeOf(field), 0);

const write = (part: number | Layout, value: unknown): Buffer =>
  typeof part === "number"
    ? toBytes(value as bigint, part)
    : Buffer.concat(Object.entries(part).map(([name, field]) => write(field, Object(value)[name])));

class Format<L extends Layout> {
  readonly size: number;
  readonly #layout: L;

  constructor(layout: L) {
    this.size = sizeOf(layout);
    this.#layout = layout;
  }

  encode(values: Values<L>): Uint8Array {
    return write(this.#layout, values);
  }

  decode(bytes: Uint8Array): Values<L> {
    demand(bytes.length === this.size, "wrong length");
    let offset = 0;
    const read = (part: number | Layout): unknown => {
      if (typeof part !== "number") return mapValues(part, read);
      const start = offset;
      offset += bytesFor(part);
      return toInteger(bytes.subarray(start, offset));
    };
    return read(this.#layout) as Values<L>;
  }
}

const { modulus, Gamma, hash, slack } = BITS;

export const PUBLIC_KEY = new Format({
  N: modulus,
  gPrime: modulus,
  g: modulus,
  h: modulus,
  S: modulus,
  Z: modulus,
  R0: modulus,
  R1: modulus,
  gamma: Gamma,
  Gamma,
  rho: BITS.rho,
});

export const ISSUER_KEY = new Format({ p: modulus / 2, q: modulus / 2 });

/** An entry of the rogue list. */
export const ROGUE_KEY = new Format({ f0: BITS.keyHalf, f1: BITS.keyHalf });

/** What a TPM holds after a join. The sum v = v' + v'' may carry. */
export const MEMBER_KEY = new Format({ f0: BITS.keyHalf, f1: BITS.keyHalf, v: BITS.v + 1 });

/** What its host holds. */
export const CREDENTIAL = new Format({ A: modulus, e: BITS.e });

// The messages of a join, in order. Of an endorsement key, only the modulus is sent.
export const APPLICATION = new Format({ endorsementKey: modulus, U: modulus, NI: Gamma });
export const CHALLENGE = new Format({ nonce: hash, sealedSecret: modulus });
export const KEY_PROOF = new Format({
  c: hash,
  nt: slack,
  s: mapValues(JOIN_MASKS, responseBits),
  tag: hash,
});
export const HOST_NONCE = new Format({ nonce: slack });
export const OFFER = new Format({ A: modulus, e: BITS.e, vIssuer: BITS.v, c: hash, se: modulus });

export const SIGNATURE = new Format({
  zeta: Gamma,
  T1: modulus,
  T2: modulus,
  NV: Gamma,
  c: hash,
  nt: slack,
  s: mapValues({ ...TPM_MASKS, ...HOST_MASKS }, responseBits),
});
