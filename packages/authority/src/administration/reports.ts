/** What the authority tells of itself. */

import { ApiError, digestOf } from "@anonattest/api";
import { issuerOf } from "../attestation/jwt-keys.js";
import { takeBackup } from "../backup/taking.js";
import type { Handler } from "../context.js";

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
