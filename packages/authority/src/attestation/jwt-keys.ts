/** The ES256 keys that sign attestation tokens. All replicas share them through the store. */

import { digestOf, toUtf8 } from "@anonattest/api";
import { calculateJwkThumbprint, exportJWK, generateKeyPair } from "jose";
import type { Handler } from "../context.js";
import { LONGEST_TOKEN_SECONDS, type Settings } from "../settings.js";
import type { StoreRow } from "../store/schema.js";
import type { Change } from "../store/store.js";

export const ALGORITHM = "ES256";

export const purposeOf = (kid: string) => `JWT key ${kid}`;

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
