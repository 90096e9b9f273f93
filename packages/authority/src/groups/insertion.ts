/** What creating and importing a group share. */

import { ApiError, CURVES } from "@anonattest/api";
import { publish } from "../revocation/publishing.js";
import type { GroupRow } from "../store/schema.js";
import type { Change } from "../store/store.js";
import { bareFilesOf, type GroupState, readGroup } from "./state.js";

export const issuerKeyPurpose = (id: string) => `issuer key of group ${id}`;

type NewGroup = Omit<
  GroupRow,
  "curve" | "successor" | "disabled" | "held" | "members" | "created_at"
>;

/** It has no list yet, unless its CA has a GroupRL here. */
export async function insertGroup(change: Change, group: NewGroup): Promise<GroupState> {
  const { sql, now } = change;
  const rival = await sql
    .selectFrom("groups")
    .select("name")
    .where((row) => row.or([row("name", "=", group.name), row("id", "=", group.id)]))
    .executeTakeFirst();
  if (rival?.name === group.name) {
    const detail = `a group named ${group.name} exists already`;
    throw new ApiError("group-exists", detail, "choose another name");
  }
  if (rival) {
    const detail = `this group is here already, as ${rival.name}`;
    throw new ApiError("group-exists", detail, "anonattest group update gives it newer lists");
  }
  const fresh = { successor: null, disabled: 0, held: 0, members: 0, created_at: now } as const;
  await sql
    .insertInto("groups")
    .values({ ...group, ...fresh, curve: CURVES[0] })
    .execute();
  return readGroup(sql, group.name);
}

/** Publishes an empty version 0 of each list that the group is to have, and lacks. */
export async function completeLists(change: Change, name: string): Promise<GroupState> {
  const state = await readGroup(change.sql, name);
  const { row, scheme, lists } = state;
  const kinds = row.issuer_key ? [...scheme.issuerLists] : [];
  if (row.basename) kinds.push("verifierRl");
  for (const kind of kinds.filter((kind) => !lists[kind])) {
    await publish(change, state, await scheme.openList(kind, bareFilesOf(state)));
  }
  return readGroup(change.sql, name);
}
