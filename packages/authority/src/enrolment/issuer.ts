/** What every way of admitting a member shares. */

import { ApiError } from "@anonattest/api";
import { issuerKeyPurpose } from "../groups/insertion.js";
import { type GroupState, groupFilesOf, requireEnabled, requireOwn } from "../groups/state.js";
import type { GroupFiles } from "../schemes/scheme.js";
import type { Sql } from "../store/schema.js";
import type { Vault } from "../store/vault.js";

export const requireIssuer = (state: GroupState) => requireOwn(state, "enrol with its issuer");

export function requireAdmitting(state: GroupState): GroupState {
  const { name, successor } = requireEnabled(requireIssuer(state)).row;
  if (!state.isRevoked) return state;
  const hint = `join ${successor ? `its successor, ${successor}` : "another group"}`;
  throw new ApiError("group-revoked", `the group ${name} is revoked`, hint);
}

export function requireDaa(state: GroupState, what: string): GroupState {
  if (state.row.scheme === "daa") return state;
  const detail = `${state.row.name} is an EPID group, and ${what}`;
  throw new ApiError("not-applicable", detail, "enrol with a token and a join request");
}

export function withIssuerKey<Value>(
  vault: Vault,
  state: GroupState,
  use: (files: GroupFiles & { key: Uint8Array }) => Promise<Value>,
): Promise<Value> {
  const { id, issuer_key } = requireIssuer(state).row;
  return vault.lend(issuerKeyPurpose(id), issuer_key as Uint8Array, (key) =>
    use({ ...groupFilesOf(state), key }),
  );
}

export async function countMembers(sql: Sql, { row }: GroupState, more: number): Promise<void> {
  await sql
    .updateTable("groups")
    .set((group) => ({ members: group("members", "+", more) }))
    .where("id", "=", row.id)
    .execute();
}
