/** Taking entries off a list. */

import { ApiError, type Input, LIST_NAMES, type ListKind } from "@anonattest/api";
import { findCoveredEntries } from "@anonattest/sdk/epid";
import type { Context, Handler } from "../context.js";
import { badRequest } from "../errors.js";
import { entriesFor, entryIdOf, requireEditable, requireList } from "../groups/lists.js";
import { type GroupState, groupFilesOf, readAgain } from "../groups/state.js";
import { removeEntries } from "./editing.js";
import { pseudonymIn, requireOneOf } from "./evidence.js";

/** An id that was once on the list makes a repeat. Any other is a slip. */
async function entriesWithId(
  { store, entryIndexes }: Context,
  state: GroupState,
  kind: ListKind,
  id: string,
) {
  const index = await entryIndexes.of(state, kind);
  const entry = index.entries[(await index.ids()).indexOf(id)];
  if (entry) return [entry];
  const { owner } = requireList(state, kind);
  const query = store.sql.selectFrom("revocations").select("id");
  if (await query.where((row) => row.and({ owner, kind, id })).executeTakeFirst()) return [];
  const { name } = state.row;
  const detail = `the ${LIST_NAMES[kind]} of ${name} has no entry with that id`;
  throw new ApiError("not-found", detail, `anonattest revocations ${name} shows the ids`);
}

async function entriesToLift(context: Context, state: GroupState, input: Input<"lift">) {
  const { list: kind, entry, signature, pseudonym } = input;
  if (kind === "groupRl") {
    const own = await entriesFor(state, kind, [{ groupId: state.row.id }]);
    if (!signature && !pseudonym && (!entry || own.map(entryIdOf).includes(entry))) return own;
    throw badRequest("entry", "a group lifts only its own entry", "give just the group's name");
  }
  requireOneOf(input, ["entry", "signature", "pseudonym"]);
  if (signature) return entriesFor(state, kind, [{ signature }]);
  if (!pseudonym) return entriesWithId(context, state, kind, entry as string);
  if (kind === "verifierRl") return entriesFor(state, kind, [pseudonymIn(state, pseudonym)]);
  throw badRequest("pseudonym", "a SigRL holds no pseudonyms", "give the entry or the signature");
}

/** The entry is found before the lock is taken, since that may mean hashing a long list. */
export const lift: Handler<"lift"> = async (context, input, caller) => {
  const { name, list: kind, reason } = input;
  const state = requireEditable(await context.catalog.get(name), kind);
  if (kind === "privRl") {
    const detail = "a revoked key cannot be lifted: the list published it, so anyone can use it";
    throw new ApiError("not-applicable", detail, "enrol the device again, with a fresh token");
  }
  const entries = await entriesToLift(context, state, input);
  return context.store.change(caller.name, async (change) =>
    removeEntries(change, await readAgain(change, state), { kind, entries, reason }, "lift"),
  );
};

/** The search runs without the lock. Keys stay revoked, so what it finds stays true. */
export const pruneSigRl: Handler<"pruneSigRl"> = async (context, { name }, caller) => {
  const { store, catalog, settings } = context;
  const state = requireEditable(await catalog.get(name), "sigRl");
  const [sigRl, privRl] = [requireList(state, "sigRl"), requireList(state, "privRl")];
  const lists = { sigRl: sigRl.file, privRl: privRl.file };
  const entries =
    sigRl.count > 0 && privRl.count > 0
      ? await findCoveredEntries({ ...groupFilesOf(state), ...lists, workers: settings.workers })
      : [];
  const removal = { kind: "sigRl" as const, entries, reason: "their keys are revoked" };
  return store.change(caller.name, async (change) =>
    removeEntries(change, await readAgain(change, state), removal, "prune"),
  );
};
