/** The store's own CA, which signs every group that is created here and their lists. */

import { createCa, createRevocationList, inspectFile } from "@anonattest/sdk/epid";
import { writeListRow } from "../revocation/list-rows.js";
import { EPID } from "../schemes/epid.js";
import { withWiped } from "../schemes/scheme.js";
import type { Change } from "../store/store.js";
import type { Vault } from "../store/vault.js";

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

/** By its key, since two certificates of one CA differ in their signatures. */
export async function groupRlOwnerOf(certificate: Uint8Array): Promise<string> {
  return (await inspectFile(certificate)).publicKey as string;
}

/** It exists from the start, so that every backup has it and every restore holds it. */
export async function publishFirstGroupRl(change: Omit<Change, "audit">): Promise<void> {
  const list = await createRevocationList({ kind: "groupRl" });
  const file = await withCaKey(change, (key) => EPID.signList(list, key));
  await writeListRow(change, await groupRlOwnerOf(change.row.ca), list, file);
}
