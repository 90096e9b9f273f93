import { Curve } from "./curve.js";
import { randomBytes } from "./entropy.js";
import { Gt, Point } from "./groups.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  textToBytes,
  toBytes,
  wrongType,
} from "./inputs.js";
import { call, wasm } from "./wasm.js";

/** The size of a seed, of V and of a shared key. */
const KEY_LENGTH = 32;

export interface SkKemOptions {
  /**
   * Another implementation of `curve.pair`, such as the processor. It is called once at the start,
   * and then once by each `checkKey` and each `decapsulate`, which show it the secret key.
   */
  readonly pair?: ((p: Point, q: Point) => Gt) | undefined;
}

/** A point, and 32 bytes. */
export interface Ciphertext<Part = Uint8Array> {
  readonly u: Part;
  readonly v: Part;
}

/** Identity-based key encapsulation. Secrets are bytes, which the caller can wipe. */
export interface SkKem {
  /** A new secret master key, and its public key. */
  setup(): { masterKey: Uint8Array; publicKey: Uint8Array };
  publicKey(masterKey: Bytes): Uint8Array;
  /** The secret key of an identity. */
  extract(masterKey: Bytes, identity: BytesOrText): Uint8Array;
  /** Whether this is the key of this identity. */
  checkKey(publicKey: Bytes, identity: BytesOrText, key: Bytes): boolean;
  /** A new key of 32 bytes, and what to send to the identity. */
  encapsulate(
    publicKey: Bytes,
    identity: BytesOrText,
  ): { sharedKey: Uint8Array; ciphertext: Ciphertext };
  /** The sender's key. It throws if the ciphertext was changed, or is for another key. */
  decapsulate(
    publicKey: Bytes,
    identity: BytesOrText,
    key: Bytes,
    ciphertext: Ciphertext<Bytes>,
  ): Uint8Array;
}

/** The caller's pairing, on encodings. Its arguments view the module's memory, so are read first. */
function pairingOnBytes(curve: Curve, pair: NonNullable<SkKemOptions["pair"]>) {
  if (typeof pair !== "function") throw wrongType("pair", "a function", pair);
  return {
    pair(p: Uint8Array, q: Uint8Array): Uint8Array {
      try {
        const value = pair(Point.trusted(curve, p), Point.trusted(curve, q));
        return Gt.check(curve, value, "what pair returns").toBytes();
      } catch (thrown) {
        // `call` would take a string for a refusal of the module's.
        throw typeof thrown === "string" ? new Error(thrown) : thrown;
      }
    },
  };
}

function wipingAfter<T>(secret: Uint8Array, use: (secret: Uint8Array) => T): T {
  try {
    return call(() => use(secret));
  } finally {
    secret.fill(0);
  }
}

const recipient = (publicKey: Bytes, identity: BytesOrText) =>
  [toBytes(publicKey, "publicKey"), textToBytes(identity, "identity")] as const;

/**
 * SK-KEM, of Chen, Cheng, Malone-Lee and Smart. For study only: see `SECURITY_WARNING`.
 *
 * @example
 * const kem = createSkKem(await createCurve());
 * const { publicKey } = kem.setup();
 * const { sharedKey, ciphertext } = kem.encapsulate(publicKey, "alice@example.org");
 */
export function createSkKem(curve: Curve, options: SkKemOptions = {}): SkKem {
  const { core } = Curve.check(curve);
  checkOptions(options, "createSkKem", ["pair"]);
  const pairing = options.pair === undefined ? undefined : pairingOnBytes(curve, options.pair);
  const scheme = call(() => new wasm.SkKem(core, pairing));

  return Object.freeze<SkKem>({
    setup() {
      const uniform = randomBytes(core.uniform_length());
      const masterKey = wipingAfter(uniform, (bytes) => core.scalar_from_uniform(bytes));
      return { masterKey, publicKey: scheme.public_key(masterKey) };
    },
    publicKey: (masterKey) => call(() => scheme.public_key(toBytes(masterKey, "masterKey"))),
    extract: (masterKey, identity) =>
      call(() =>
        scheme.extract(toBytes(masterKey, "masterKey"), textToBytes(identity, "identity")),
      ),
    checkKey: (publicKey, identity, key) =>
      call(() => scheme.check_key(...recipient(publicKey, identity), toBytes(key, "key"))),
    encapsulate(publicKey, identity) {
      const to = recipient(publicKey, identity);
      const parts = wipingAfter(randomBytes(KEY_LENGTH), (seed) => scheme.encapsulate(...to, seed));
      const [u, v] = [parts.slice(0, -2 * KEY_LENGTH), parts.slice(-2 * KEY_LENGTH, -KEY_LENGTH)];
      const sharedKey = wipingAfter(parts, (bytes) => bytes.slice(-KEY_LENGTH));
      return { sharedKey, ciphertext: { u, v } };
    },
    decapsulate(publicKey, identity, key, ciphertext) {
      const to = recipient(publicKey, identity);
      const u = toBytes(ciphertext?.u, "ciphertext.u");
      const v = toBytes(ciphertext?.v, "ciphertext.v");
      return call(() => scheme.decapsulate(...to, toBytes(key, "key"), u, v));
    },
  });
}
