/** Revoking. Evidence is verified first, before the store's lock is taken. */

import { ApiError, fromHex, LIST_NAMES, type ListChange, type ListKind } from "@anonattest/api";
import { type RevocationRequest, readRevocationRequest } from "@anonattest/sdk/epid";
import type { Caller, Context, Handler } from "../context.js";
import { badRequest, toApiError } from "../errors.js";
import { entriesFor, requireEditable } from "../groups/lists.js";
import { type GroupState, groupFilesOf, readAgain } from "../groups/state.js";
import type { Revocation } from "../schemes/scheme.js";
import { addEntries, type Edit } from "./editing.js";
import { pseudonymIn, requireOneOf, verifyEvidence } from "./evidence.js";

/** Each takes about 3 ms of the server's own thread. */
const MOST_RECORDS = 10_000;

async function revoke(
  { store, catalog }: Context,
  { name, reason }: { name: string; reason?: string | undefined },
  caller: Caller,
  kind: ListKind,
  verify: (state: GroupState) => Promise<Revocation>,
): Promise<ListChange> {
  const state = requireEditable(await catalog.get(name), kind);
  const entries = await entriesFor(state, kind, [await verify(state)]);
  return store.change(caller.name, async (change) =>
    addEntries(change, await readAgain(change, state), { kind, entries, reason }),
  );
}

export const revokeKey: Handler<"revokeKey"> = (context, input, caller) =>
  revoke(context, input, caller, "privRl", (state) =>
    state.scheme.checkKey(groupFilesOf(state), input.key, input.credential),
  ).finally(() => input.key.fill(0));

export const revokeSignature: Handler<"revokeSignature"> = (context, input, caller) =>
  revoke(context, input, caller, "sigRl", (state) => {
    requireOneOf(input, ["signature", "attestation"]);
    return verifyEvidence(context.store.sql, state, "sigRl", input);
  });

export const revokePseudonym: Handler<"revokePseudonym"> = (context, input, caller) =>
  revoke(context, input, caller, "verifierRl", async (state) => {
    requireOneOf(input, ["signature", "attestation", "pseudonym"]);
    if (!input.pseudonym) return verifyEvidence(context.store.sql, state, "verifierRl", input);
    const revocation = pseudonymIn(state, input.pseudonym);
    await state.scheme.checkPseudonym?.(fromHex(input.pseudonym));
    return revocation;
  });

export const revokeGroup: Handler<"revokeGroup"> = (context, input, caller) =>
  revoke(context, input, caller, "groupRl", async ({ row }) => ({ groupId: row.id }));

async function groupOfRecord({ store, catalog }: Context, id: string): Promise<GroupState> {
  const query = store.sql.selectFrom("groups").select("name").where("id", "=", id);
  const row = await query.executeTakeFirst();
  if (row) return catalog.get(row.name);
  throw new ApiError(
    "not-found",
    `no group here has the id ${id}`,
    "send it to that group's issuer",
  );
}

async function verifyRecord(context: Context, state: GroupState, record: RevocationRequest) {
  if (record.list === "privRl") return { key: record.key };
  if (record.list === "groupRl") return { groupId: record.groupId };
  return verifyEvidence(context.store.sql, state, "sigRl", record);
}

function inRecord(index: number, error: unknown): ApiError {
  const cause = toApiError(error);
  if (cause.status >= 500) return cause;
  const detail = `record ${index + 1}: ${cause.message}; nothing was revoked`;
  return new ApiError(cause.code, detail, cause.hint, { input: "request", verdict: cause.verdict });
}

export const applyRevocationRequest: Handler<"applyRevocationRequest"> = async (
  context,
  { request, name, list, reason },
  caller,
) => {
  const records = readRevocationRequest(request);
  if (records.length > MOST_RECORDS) {
    const detail = `the request has more than ${MOST_RECORDS} records`;
    throw badRequest("request", detail, "split it into several");
  }
  const edits = new Map<string, Edit & { state: GroupState }>();
  for (const [index, record] of records.entries()) {
    try {
      const kind = record.list;
      if (list && list !== kind) {
        const detail = `it is for the ${LIST_NAMES[kind]}, not the ${LIST_NAMES[list]}`;
        throw badRequest("request", detail, "anonattest revoke request takes any kind");
      }
      const state = requireEditable(await groupOfRecord(context, record.groupId), kind);
      if (name && name !== state.row.name) {
        const detail = `it is about the group ${state.row.name}, not ${name}`;
        throw badRequest("request", detail, "anonattest revoke request takes any group");
      }
      const code = kind === "groupRl" ? `reason code ${record.reasonCode}` : undefined;
      const edit = edits.get(record.groupId) ?? {
        state,
        kind,
        reason: reason ?? code,
        entries: [],
      };
      edit.entries.push(
        ...(await entriesFor(state, kind, [await verifyRecord(context, state, record)])),
      );
      edits.set(record.groupId, edit);
    } catch (error) {
      throw inRecord(index, error);
    }
  }
  return context.store.change(caller.name, async (change) => {
    const changes: ListChange[] = [];
    for (const edit of edits.values()) {
      changes.push(await addEntries(change, await readAgain(change, edit.state), edit));
    }
    return { changes };
  });
};
