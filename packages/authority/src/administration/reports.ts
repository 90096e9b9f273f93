/** What the authority tells of itself. */

import { ApiError, digestOf } from "@anonattest/api";
import { sql } from "kysely";
import { issuerOf } from "../attestation/jwt-keys.js";
import type { Handler } from "../context.js";
import { isoTime } from "../ids.js";
import { takeBackup } from "../store/backup.js";
import { numberOfCursor, readPage } from "../store/paging.js";

export const getHealth: Handler<"getHealth"> = async ({ store }) => {
  await store.stamp();
  return { status: "ok" };
};

export const getMetrics: Handler<"getMetrics"> = async ({ observer }) => {
  if (observer?.metrics) return observer.metrics();
  throw new ApiError("not-applicable", "only a server keeps metrics", "ask anonattest serve");
};

export const getStatus: Handler<"getStatus"> = ({ store, settings, version }, _, caller) =>
  store.read(async (db) => {
    const row = await store.row(db);
    const groups = await db
      .selectFrom("groups")
      .leftJoin("lists", (join) =>
        join
          .onRef("lists.owner", "=", "groups.group_rl_owner")
          .on("lists.kind", "=", "groupRl")
          .on("groups.scheme", "=", "epid"),
      )
      .select(["name", "groups.held", "lists.held as isGroupRlHeld"])
      .orderBy("name")
      .execute();
    return {
      version,
      database: store.database.kind,
      issuer: issuerOf(settings, row),
      caFingerprint: digestOf(row.ca),
      groups: groups.length,
      heldGroups: groups.flatMap(({ name, held, isGroupRlHeld }) =>
        held || isGroupRlHeld ? name : [],
      ),
      caller,
    };
  });

export const listAudit: Handler<"listAudit"> = ({ store }, input) => {
  const { name, action } = input;
  let query = store.sql.selectFrom("audit").selectAll();
  if (name) query = query.where("group_name", "=", name);
  if (action) {
    const prefix = `${action}.`;
    query = query.where(sql`substr(action || '.', 1, ${sql.lit(prefix.length)})`, "=", prefix);
  }
  const order = { by: "sequence", direction: "desc", parse: numberOfCursor } as const;
  return readPage(query, order, input, (row) => ({
    sequence: row.sequence,
    at: isoTime(row.at),
    actor: row.actor,
    action: row.action,
    group: row.group_name ?? undefined,
    reason: row.reason ?? undefined,
    details: JSON.parse(row.details),
  }));
};

/** The first piece is read here, so that a store that fails at once gives a proper error. */
export const getBackup: Handler<"getBackup"> = async ({ store }) => {
  const pieces = takeBackup(store);
  const first = await pieces.next();
  return new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(first.value),
    async pull(stream) {
      const { done, value } = await pieces.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
    async cancel() {
      await pieces.return(undefined);
    },
  });
};
