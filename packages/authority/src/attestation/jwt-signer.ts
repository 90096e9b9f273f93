/** Writing tokens. jose signs only through WebCrypto, which costs Node a trip to another thread. */

import { toBase64, toUtf8 } from "@anonattest/api";
import type { Settings } from "../settings.js";
import { StampedCache } from "../store/cache.js";
import type { Store } from "../store/store.js";
import { ALGORITHM, issuerOf, purposeOf } from "./jwt-keys.js";

/** ECDSA with SHA-256, as r and s. */
export type Sign = (key: CryptoKey, data: Uint8Array) => Uint8Array | Promise<Uint8Array>;

const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

const signWithWebCrypto: Sign = async (key, data) =>
  new Uint8Array(await crypto.subtle.sign(ECDSA, key, data as BufferSource));

const toBase64Url = (bytes: Uint8Array) =>
  toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

const toPart = (value: object) => toBase64Url(toUtf8(JSON.stringify(value)));

interface Signing {
  readonly iss: string;
  readonly kid: string;
  /** As the token has it. */
  readonly header: string;
  readonly key: CryptoKey;
}

export class JwtSigner {
  readonly #store: Store;
  readonly #settings: Settings;
  readonly #sign: Sign;
  readonly #current = new StampedCache<Signing>();

  constructor(store: Store, settings: Settings, sign = signWithWebCrypto) {
    this.#store = store;
    this.#settings = settings;
    this.#sign = sign;
  }

  /** Adds the issuer and the times. */
  async sign(claims: object, now: number, stamp: string): Promise<string> {
    const { iss, header, key } = await this.#current.get("", stamp, (known) => this.#load(known));
    const iat = Math.floor(now / 1000);
    const exp = iat + this.#settings.tokenSeconds;
    const signed = `${header}.${toPart({ iss, iat, exp, ...claims })}`;
    return `${signed}.${toBase64Url(await this.#sign(key, toUtf8(signed)))}`;
  }

  async #load(known: Signing | undefined): Promise<Signing> {
    const store = this.#store;
    const [row, { kid, private_key }] = await store.read(async (sql) => {
      const current = sql.selectFrom("jwt_keys").selectAll().where("retired_at", "is", null);
      return [await store.row(sql), await current.executeTakeFirstOrThrow()] as const;
    });
    if (known?.kid === kid) return known;
    const vault = await store.vaultOf(row);
    const key = await vault.lend(purposeOf(kid), private_key as Uint8Array, (secret) =>
      crypto.subtle.importKey("pkcs8", secret as BufferSource, ECDSA, false, ["sign"]),
    );
    const header = toPart({ alg: ALGORITHM, typ: "JWT", kid });
    return { iss: issuerOf(this.#settings, row), kid, header, key };
  }
}
