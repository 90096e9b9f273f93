/** The platform's own algorithms, through WebCrypto, as yardsticks. */

import { type Benchmark, randomBytes, type Trial, trial, Unavailable } from "../benchmark.js";

const MESSAGE = new Uint8Array(32).fill(1);
/** Long enough that the round trip of a call is not all that is timed. */
const BLOCK = new Uint8Array(64_000).fill(0x61);
const EMPTY = new Uint8Array();

const DIGESTS = {
  sha1OfBlock: "0bdb4141dd7d17c8e4ca754e6d6225b088ca9179",
  sha256OfBlock: "b79a5f9da7504a0ca606f2b54a81d5e28a8c924df8974416f320501652dcd6be",
  sha256OfNothing: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
};

const NO_WEBCRYPTO = "there is no crypto.subtle here: a browser has it only on HTTPS or localhost";

type Entry = Pick<Benchmark, "operation" | "name" | "detail"> & {
  prepare(subtle: SubtleCrypto): Promise<Trial>;
};

const toHex = (bytes: ArrayBuffer) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

function hashing(algorithm: string, data: BufferSource, digest: string): Entry["prepare"] {
  return async (subtle) =>
    trial({
      call: () => subtle.digest(algorithm, data),
      isRight: (found) => toHex(found) === digest,
    });
}

async function encrypting(subtle: SubtleCrypto): Promise<Trial> {
  const uses: KeyUsage[] = ["encrypt", "decrypt"];
  const key = await subtle.generateKey({ name: "AES-GCM", length: 128 }, false, uses);
  // One nonce serves every call only because the key and the text are thrown away.
  const cipher = { name: "AES-GCM", iv: randomBytes(12) };
  return trial({
    call: () => subtle.encrypt(cipher, key, BLOCK),
    async isRight(sealed) {
      const opened = new Uint8Array(await subtle.decrypt(cipher, key, sealed));
      return opened.length === BLOCK.length && opened.every((byte, i) => byte === BLOCK[i]);
    },
  });
}

async function agreeing(subtle: SubtleCrypto): Promise<Trial> {
  const draw = () =>
    subtle.generateKey({ name: "ECDH", namedCurve: "P-256" }, false, ["deriveBits"]);
  const [ours, theirs] = [await draw(), await draw()];
  const agree = (own: CryptoKeyPair, other: CryptoKeyPair) =>
    subtle.deriveBits({ name: "ECDH", public: other.publicKey }, own.privateKey, 256);
  return trial({
    call: () => agree(ours, theirs),
    isRight: async (secret) => toHex(secret) === toHex(await agree(theirs, ours)),
  });
}

type SignatureAlgorithm = (RsaHashedKeyGenParams | EcKeyGenParams) & { hash: string };

function signatureEntries(name: string, detail: string, algorithm: SignatureAlgorithm): Entry[] {
  let keys: Promise<CryptoKeyPair> | undefined;
  async function withKeys(subtle: SubtleCrypto) {
    keys ??= subtle.generateKey(algorithm, false, ["sign", "verify"]);
    const { privateKey, publicKey } = await keys;
    return {
      sign: () => subtle.sign(algorithm, privateKey, MESSAGE),
      verify: (signature: ArrayBuffer) => subtle.verify(algorithm, publicKey, signature, MESSAGE),
    };
  }
  return [
    {
      operation: `${name.toLowerCase()}-sign`,
      name: `${name} sign`,
      detail,
      async prepare(subtle) {
        const { sign, verify } = await withKeys(subtle);
        return trial({ call: sign, isRight: verify });
      },
    },
    {
      operation: `${name.toLowerCase()}-verify`,
      name: `${name} verify`,
      detail,
      async prepare(subtle) {
        const { sign, verify } = await withKeys(subtle);
        const signature = await sign();
        return trial({ call: () => verify(signature), isRight: (isValid) => isValid });
      },
    },
  ];
}

const rsaEntries = (modulusLength: number) =>
  signatureEntries(`RSA-${modulusLength}`, "PKCS #1 v1.5 with SHA-256, and e = 65537", {
    name: "RSASSA-PKCS1-v1_5",
    hash: "SHA-256",
    modulusLength,
    publicExponent: Uint8Array.of(1, 0, 1),
  });

const entries = (): Entry[] => [
  ...rsaEntries(1024),
  ...rsaEntries(2048),
  ...signatureEntries("P-256", "ECDSA with SHA-256", {
    name: "ECDSA",
    hash: "SHA-256",
    namedCurve: "P-256",
  }),
  {
    operation: "p-256-agree",
    name: "P-256 key agreement",
    detail: "ECDH: one multiplication, like that in G1",
    prepare: agreeing,
  },
  {
    operation: "sha-1",
    name: "SHA-1 of 64 kB",
    detail: "One digest",
    prepare: hashing("SHA-1", BLOCK, DIGESTS.sha1OfBlock),
  },
  {
    operation: "sha-256",
    name: "SHA-256 of 64 kB",
    detail: "One digest",
    prepare: hashing("SHA-256", BLOCK, DIGESTS.sha256OfBlock),
  },
  {
    operation: "aes-128",
    name: "AES-128 of 64 kB",
    detail: "Encryption with GCM",
    prepare: encrypting,
  },
  {
    operation: "empty-call",
    name: "Empty call",
    detail: "SHA-256 of nothing: the round trip that each time above includes",
    prepare: hashing("SHA-256", EMPTY, DIGESTS.sha256OfNothing),
  },
];

/** Platforms refuse an algorithm with errors of several names, so any at its first call counts. */
export function platformBenchmarks(subtle: SubtleCrypto | undefined): Benchmark[] {
  return entries().map(({ prepare, ...operation }) => ({
    section: "platform",
    ...operation,
    async prepare() {
      if (!subtle) throw new Unavailable(NO_WEBCRYPTO);
      try {
        const prepared = await prepare(subtle);
        await prepared.call();
        return prepared;
      } catch (cause) {
        throw new Unavailable(`this platform refuses it: ${Object(cause).message}`, { cause });
      }
    },
  }));
}
