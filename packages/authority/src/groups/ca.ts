/** The store's own CA, which signs every group that is created here and their lists. */

import type { Curve } from "@anonattest/api";
import { createCa, createRevocationList, inspectFile } from "@anonattest/sdk/epid";
import { EPID } from "../schemes/epid.js";
import { withWiped } from "../schemes/scheme.js";
import type { Change } from "../store/store.js";
import type { Vault } from "../store/vault.js";
import { writeListRow } from "./list-rows.js";

const PURPOSE = "CA key";

export function createStoreCa(vault: Vault) {
  return withWiped(createCa(), async (ca) => ({
    ca: ca.certificate,
    ca_key: await vault.seal(PURPOSE, ca.exportKey()),
  }));
}

export function withCaKey<Value>(
  { row, vault }: Pick<Change, "row" | "vault">,
  use: (key: Uint8Array) => Promise<Value>,
): Promise<Value> {
  return vault.lend(PURPOSE, row.ca_key, use);
}

/**
 * A CA has a GroupRL for each curve. It goes by the CA's key, since two certificates of one CA
 * differ in their signatures.
 */
export async function groupRlOwnerOf(certificate: Uint8Array, curve: Curve): Promise<string> {
  const key = (await inspectFile(certificate)).publicKey as string;
  return curve === "fp256bn" ? key : `${curve} ${key}`;
}

/** That of FP256BN begins with the store, and any other with the first group that needs it. */
export async function publishFirstGroupRl(
  change: Omit<Change, "audit">,
  curve: Curve,
): Promise<void> {
  const { sql, row } = change;
  const owner = await groupRlOwnerOf(row.ca, curve);
  const list = await createRevocationList({ kind: "groupRl", curve });
  await writeListRow(
    change,
    owner,
    list,
    await withCaKey(change, (key) => EPID.signList(list, key)),
  );
  // The list may have begun once before, after the backup, and its versions must not repeat.
  const restores = sql.selectFrom("audit").select("sequence").where("action", "=", "store.restore");
  if (await restores.limit(1).executeTakeFirst()) {
    await sql.updateTable("lists").set({ held: 1 }).where("owner", "=", owner).execute();
  }
}
