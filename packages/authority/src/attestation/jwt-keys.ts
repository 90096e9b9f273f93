/** The ES256 keys that sign attestation tokens. All replicas share them through the store. */

import { digestOf, toUtf8 } from "@anonattest/api";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWTPayload, SignJWT } from "jose";
import type { Handler } from "../context.js";
import { LONGEST_TOKEN_SECONDS, type Settings } from "../settings.js";
import { StampedCache } from "../store/cache.js";
import type { StoreRow } from "../store/schema.js";
import type { Change, Store } from "../store/store.js";

const ALGORITHM = "ES256";
const CURVE = { name: "ECDSA", namedCurve: "P-256" };

const purposeOf = (kid: string) => `JWT key ${kid}`;

export const issuerOf = ({ issuer }: Settings, { id }: StoreRow) => issuer ?? `urn:uuid:${id}`;

export async function createJwtKey({ sql, vault }: Pick<Change, "sql" | "vault">): Promise<string> {
  const { publicKey, privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  const jwk = await exportJWK(publicKey);
  const kid = await calculateJwkThumbprint(jwk);
  const secret = new Uint8Array(await crypto.subtle.exportKey("pkcs8", privateKey));
  await sql
    .insertInto("jwt_keys")
    .values({
      kid,
      public_jwk: JSON.stringify({ ...jwk, kid, alg: ALGORITHM, use: "sig" }),
      private_key: await vault.seal(purposeOf(kid), secret),
      retired_at: null,
    })
    .execute();
  return kid;
}

export const rotateJwtKey: Handler<"rotateJwtKey"> = ({ store }, _, caller) =>
  store.change(caller.name, async (change) => {
    await change.sql
      .updateTable("jwt_keys")
      .set({ private_key: null, retired_at: change.now })
      .where("retired_at", "is", null)
      .execute();
    const kid = await createJwtKey(change);
    await change.audit("jwt-key.rotate", { details: { kid } });
    return { kid };
  });

export const getJwks: Handler<"getJwks"> = async ({ store }) => {
  const oldest = Date.now() - 1000 * LONGEST_TOKEN_SECONDS;
  const rows = await store.sql
    .selectFrom("jwt_keys")
    .select(["kid", "public_jwk"])
    .where((row) => row("retired_at", "is", null).or("retired_at", ">", oldest))
    .orderBy("kid")
    .execute();
  return {
    tag: digestOf(toUtf8(rows.map(({ kid }) => kid).join())),
    value: { keys: rows.map(({ public_jwk }) => JSON.parse(public_jwk)) },
  };
};

interface Signing {
  readonly iss: string;
  readonly kid: string;
  readonly key: CryptoKey;
}

export class JwtSigner {
  readonly #store: Store;
  readonly #settings: Settings;
  readonly #current = new StampedCache<Signing>();

  constructor(store: Store, settings: Settings) {
    this.#store = store;
    this.#settings = settings;
  }

  /** Adds the issuer and the times. */
  async sign(claims: JWTPayload, now: number, stamp: string): Promise<string> {
    const { iss, kid, key } = await this.#current.get("", stamp, (known) => this.#load(known));
    const iat = Math.floor(now / 1000);
    return new SignJWT({ iss, iat, exp: iat + this.#settings.tokenSeconds, ...claims })
      .setProtectedHeader({ alg: ALGORITHM, typ: "JWT", kid })
      .sign(key);
  }

  async #load(known: Signing | undefined): Promise<Signing> {
    const store = this.#store;
    const [row, { kid, private_key }] = await store.read(async (sql) => {
      const current = sql.selectFrom("jwt_keys").selectAll().where("retired_at", "is", null);
      return [await store.row(sql), await current.executeTakeFirstOrThrow()] as const;
    });
    if (known?.kid === kid) return known;
    const key = await (await store.vaultOf(row)).lend(
      purposeOf(kid),
      private_key as Uint8Array,
      (secret) => crypto.subtle.importKey("pkcs8", secret as BufferSource, CURVE, false, ["sign"]),
    );
    return { iss: issuerOf(this.#settings, row), kid, key };
  }
}
