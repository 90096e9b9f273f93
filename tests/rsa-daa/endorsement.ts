/** The channel to a TPM's endorsement key: RSA-2048 with OAEP, from node:crypto. */

import {
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  privateDecrypt,
  publicEncrypt,
} from "node:crypto";
import { toBytes, toInteger } from "./integers.js";
import { BITS } from "./lengths.js";
import { Refusal } from "./steps.js";

const oaep = (key: KeyObject) => ({ key, oaepHash: "sha256" });

/** 65537, as a JSON Web Key has it. */
const PUBLIC_EXPONENT = "AQAB";

export class EndorsementKey {
  readonly modulus: bigint;
  readonly #key: KeyObject;

  constructor() {
    const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: BITS.modulus });
    const { n } = publicKey.export({ format: "jwk" });
    this.modulus = toInteger(Buffer.from(n as string, "base64url"));
    this.#key = privateKey;
  }

  open(sealed: bigint): Uint8Array {
    try {
      return privateDecrypt(oaep(this.#key), toBytes(sealed, BITS.modulus));
    } catch (cause) {
      throw new Refusal("the secret is not for this endorsement key", { cause });
    }
  }
}

export function seal(modulus: bigint, secret: Uint8Array): bigint {
  const n = toBytes(modulus, BITS.modulus).toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "RSA", n, e: PUBLIC_EXPONENT } });
  return toInteger(publicEncrypt(oaep(key), secret));
}
