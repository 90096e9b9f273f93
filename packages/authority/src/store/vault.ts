/**
 * Secrets at rest. A store's own key seals them, and the master key seals that one. A sealed value
 * is the version 1, a 12-byte nonce, and AES-256-GCM with the value's purpose as associated data.
 */

import { ApiError, concatBytes, toUtf8 } from "@anonattest/api";
import { randomBytes } from "../ids.js";

export const KEY_BYTES = 32;
const VERSION = 1;
const NONCE_BYTES = 12;
const WRAPPING = "store key";

type Plain = Uint8Array<ArrayBuffer>;

/** It wipes the bytes. */
export function importMasterKey(bytes: Uint8Array): Promise<CryptoKey> {
  return crypto.subtle
    .importKey("raw", bytes as Plain, "AES-GCM", false, ["encrypt", "decrypt"])
    .finally(() => bytes.fill(0));
}

const cipher = (iv: Uint8Array, purpose: string) => ({
  name: "AES-GCM",
  iv: iv as Plain,
  additionalData: toUtf8(purpose) as Plain,
});

async function seal(key: CryptoKey, purpose: string, secret: Uint8Array): Promise<Uint8Array> {
  const nonce = randomBytes(NONCE_BYTES);
  const sealed = await crypto.subtle.encrypt(cipher(nonce, purpose), key, secret as Plain);
  return concatBytes(Uint8Array.of(VERSION), nonce, new Uint8Array(sealed));
}

/** Undefined if it is another key's, or was changed. */
async function unseal(key: CryptoKey, purpose: string, sealed: Uint8Array) {
  if (sealed[0] !== VERSION) return undefined;
  const [nonce, body] = [sealed.subarray(1, 1 + NONCE_BYTES), sealed.subarray(1 + NONCE_BYTES)];
  return crypto.subtle.decrypt(cipher(nonce, purpose), key, body as Plain).then(
    (secret) => new Uint8Array(secret),
    () => undefined,
  );
}

/** The store's key is 64 bytes: one half seals, and the other authenticates backups. */
export class Vault {
  readonly wrappedKey: Uint8Array;
  readonly #sealing: CryptoKey;
  readonly #authenticating: CryptoKey;

  private constructor(wrappedKey: Uint8Array, sealing: CryptoKey, authenticating: CryptoKey) {
    this.wrappedKey = wrappedKey;
    this.#sealing = sealing;
    this.#authenticating = authenticating;
  }

  static async create(masterKey: CryptoKey): Promise<Vault> {
    const key = randomBytes(2 * KEY_BYTES);
    const wrapped = await seal(masterKey, WRAPPING, key).finally(() => key.fill(0));
    return Vault.unwrap(masterKey, wrapped);
  }

  static async unwrap(masterKey: CryptoKey, wrappedKey: Uint8Array, of = "store"): Promise<Vault> {
    const key = await unseal(masterKey, WRAPPING, wrappedKey);
    if (!key) {
      throw new ApiError(
        "master-key",
        `the master key is not the one that this ${of} was made with`,
        "give that one, in ANONATTEST_MASTER_KEY or with --master-key-file; nothing was changed",
      );
    }
    const hmac = { name: "HMAC", hash: "SHA-256" };
    const keys = await Promise.all([
      crypto.subtle.importKey("raw", key.subarray(0, KEY_BYTES), "AES-GCM", false, [
        "encrypt",
        "decrypt",
      ]),
      crypto.subtle.importKey("raw", key.subarray(KEY_BYTES), hmac, false, ["sign", "verify"]),
    ]).finally(() => key.fill(0));
    return new Vault(wrappedKey, ...keys);
  }

  /** It wipes `secret`. The purpose keeps one row's value from passing for another's. */
  seal(purpose: string, secret: Uint8Array): Promise<Uint8Array> {
    return seal(this.#sealing, purpose, secret).finally(() => secret.fill(0));
  }

  /** The caller wipes the result. */
  async unseal(purpose: string, sealed: Uint8Array): Promise<Uint8Array> {
    const secret = await unseal(this.#sealing, purpose, sealed);
    if (secret) return secret;
    const detail = `the stored ${purpose} does not decrypt`;
    throw new ApiError("store-damaged", detail, "restore the store from a backup");
  }

  /** Lends a secret, and wipes it afterwards. */
  async lend<Value>(
    purpose: string,
    sealed: Uint8Array,
    use: (secret: Uint8Array) => Promise<Value>,
  ): Promise<Value> {
    const secret = await this.unseal(purpose, sealed);
    return use(secret).finally(() => secret.fill(0));
  }

  async authenticate(data: Uint8Array): Promise<Uint8Array> {
    return new Uint8Array(await crypto.subtle.sign("HMAC", this.#authenticating, data as Plain));
  }

  isAuthentic(data: Uint8Array, tag: Uint8Array): Promise<boolean> {
    return crypto.subtle.verify("HMAC", this.#authenticating, tag as Plain, data as Plain);
  }
}
