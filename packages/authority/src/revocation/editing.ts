/** Changing a list: a new version, its reasons and its audit entry, in one transaction. */

import { ApiError, type ListChange, type ListKind, toBase64 } from "@anonattest/api";
import { sigRlWarnings } from "../groups/describe.js";
import { asRevocations, entryIdOf, openList, publish, requireEditable } from "../groups/lists.js";
import { type GroupState, ownerOf } from "../groups/state.js";
import type { EditableList } from "../schemes/scheme.js";
import { inChunks } from "../store/chunks.js";
import type { Change } from "../store/store.js";

const AUDITED_ENTRIES = 100;

/** Each group that is still held may bring a later GroupRL, whose version must not be taken. */
async function requireNoneHeld({ sql }: Change, { row }: GroupState): Promise<void> {
  const { group_rl_owner, scheme } = row;
  const held = await sql
    .selectFrom("groups")
    .select("name")
    .where((group) => group.and({ group_rl_owner, scheme, held: 1 }))
    .executeTakeFirst();
  if (!held) return;
  const detail = `the GroupRL is shared with ${held.name}, which waits for recovery`;
  const hint = `run anonattest recover ${held.name} first; group disable works meanwhile`;
  throw new ApiError("restore-pending", detail, hint, { retryAfter: 60 });
}

export interface Edit {
  readonly kind: ListKind;
  readonly entries: Uint8Array[];
  readonly reason?: string | undefined;
}

const SUBJECTS: Record<ListKind, string> = {
  privRl: "key",
  sigRl: "signature",
  groupRl: "group",
  verifierRl: "pseudonym",
};

/** `apply` edits the list, and gives the ids of the entries that it changed. */
async function edit(
  change: Change,
  state: GroupState,
  { kind, entries, reason }: Edit,
  verb: string,
  apply: (list: EditableList) => Promise<string[]>,
): Promise<ListChange> {
  const { name } = requireEditable(state, kind).row;
  if (kind === "groupRl") await requireNoneHeld(change, state);
  const list = await openList(state, kind);
  const changed = await apply(list);
  const { version, count } = list;
  if (changed.length > 0) {
    await publish(change, state, list);
    const details = { list: kind, version, count, entries: changed.slice(0, AUDITED_ENTRIES) };
    await change.audit(`${verb}.${SUBJECTS[kind]}`, { group: name, reason, details });
  }
  return {
    group: name,
    list: kind,
    changed: changed.length > 0,
    version,
    count,
    entries: entries.map(entryIdOf),
    warnings: kind === "sigRl" ? sigRlWarnings(state.row, count) : [],
  };
}

async function withoutPruned({ sql }: Change, owner: string, { kind, entries }: Edit) {
  const rows = await sql
    .selectFrom("revocations")
    .select("id")
    .where((row) => row.and({ owner, kind, pruned: 1 }))
    .execute();
  const pruned = new Set(rows.map(({ id }) => id));
  return entries.filter((entry) => !pruned.has(entryIdOf(entry)));
}

export function addEntries(change: Change, state: GroupState, addition: Edit): Promise<ListChange> {
  const { kind, reason = null } = addition;
  const owner = ownerOf(state.row, kind);
  return edit(change, state, addition, "revoke", async (list) => {
    const wanted =
      kind === "sigRl" ? await withoutPruned(change, owner, addition) : addition.entries;
    const added = list.add(asRevocations(wanted));
    // Only if some were repeats is the whole list needed, to tell which.
    const isMixed = added > 0 && added < wanted.length;
    const ids = (isMixed ? list.entries().slice(-added) : wanted.slice(0, added)).map(entryIdOf);
    const note = { reason, version: list.version, pruned: 0 as const, revoked_at: change.now };
    for (const chunk of inChunks(ids)) {
      await change.sql
        .insertInto("revocations")
        .values(chunk.map((id) => ({ owner, kind, id, ...note })))
        .onConflict((conflict) => conflict.columns(["owner", "kind", "id"]).doUpdateSet(note))
        .execute();
    }
    return ids;
  });
}

export function removeEntries(
  change: Change,
  state: GroupState,
  removal: Edit,
  verb: "lift" | "prune",
): Promise<ListChange> {
  const { kind, entries } = removal;
  const owner = ownerOf(state.row, kind);
  return edit(change, state, removal, verb, async (list) => {
    // Of several, some may have gone since they were found. Of one, the count tells.
    const present = entries.length > 1 ? new Set(list.entries().map(toBase64)) : undefined;
    const listed = entries.filter((entry) => present?.has(toBase64(entry)) ?? true);
    const ids = list.remove(asRevocations(listed)) > 0 ? listed.map(entryIdOf) : [];
    for (const chunk of verb === "prune" ? inChunks(ids) : []) {
      await change.sql
        .updateTable("revocations")
        .set({ pruned: 1 })
        .where((row) => row.and({ owner, kind }).and("id", "in", chunk))
        .execute();
    }
    return ids;
  });
}
