/** What creating and importing a group share. */

import { ApiError, areEqual } from "@anonattest/api";
import type { GroupRow } from "../store/schema.js";
import type { Change } from "../store/store.js";
import { publishFirstGroupRl } from "./ca.js";
import { forgetLists } from "./list-rows.js";
import { isMadeHere, publish } from "./lists.js";
import { bareFilesOf, type GroupState, readGroup } from "./state.js";

export const issuerKeyPurpose = (id: string) => `issuer key of group ${id}`;

type NewGroup = Omit<GroupRow, "successor" | "disabled" | "held" | "members" | "created_at">;

/** Names differ by more than case, since they also name files. */
async function refuseRival({ sql }: Change, { name, id, public_key }: NewGroup): Promise<void> {
  const rival = await sql
    .selectFrom("groups")
    .select(["name", "id", "public_key"])
    .where((row) => row(row.fn("lower", ["name"]), "=", name.toLowerCase()).or("id", "=", id))
    .executeTakeFirst();
  if (!rival) return;
  const refusal = (detail: string, hint: string) => new ApiError("group-exists", detail, hint);
  if (rival.id !== id)
    throw refusal(`a group named ${rival.name} exists already`, "choose another name");
  if (areEqual(rival.public_key, public_key)) {
    const hint = "group update gives it newer lists, and group remove undoes an import";
    throw refusal(`this group is here already, as ${rival.name}`, hint);
  }
  throw refusal(
    `the group ${rival.name} has the same id, in another file`,
    "remove that one, or use another store",
  );
}

/** With an empty version 0 of each list that is made here. */
export async function insertGroup(change: Change, group: NewGroup): Promise<GroupState> {
  const { sql, now } = change;
  await refuseRival(change, group);
  // A restore over this store may have left lists of a group that its backup did not have.
  await forgetLists(sql, group.id);
  const fresh = { successor: null, disabled: 0, held: 0, members: 0, created_at: now } as const;
  await sql
    .insertInto("groups")
    .values({ ...group, ...fresh })
    .execute();
  return completeLists(change, group.name);
}

async function completeLists(change: Change, name: string): Promise<GroupState> {
  const state = await readGroup(change.sql, name);
  const { row, scheme, lists } = state;
  const kinds = [...scheme.issuerLists];
  if (row.basename) kinds.push("verifierRl");
  for (const kind of kinds.filter((kind) => !lists[kind])) {
    if (!(await isMadeHere(change, state, kind))) continue;
    if (kind === "groupRl") await publishFirstGroupRl(change, row.curve);
    else await publish(change, state, await scheme.openList(kind, bareFilesOf(state)));
  }
  return readGroup(change.sql, name);
}
