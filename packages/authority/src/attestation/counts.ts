/** Verdicts over time, from the counts that the ledger keeps. */

import type { AttestationCounts } from "@anonattest/api";
import type { Handler } from "../context.js";
import { readGroupRow } from "../groups/state.js";
import { isoTime } from "../ids.js";
import { firstBucketOf, PERIODS } from "../store/tally.js";

export const countAttestations: Handler<"countAttestations"> = async ({ store }, input) => {
  const { sql } = store;
  const period = PERIODS[input.period];
  const [first, length] = [firstBucketOf(period, Date.now()), 1000 * period.seconds];
  // A verification may end just after its group was removed.
  const groups = input.name
    ? [(await readGroupRow(sql, input.name)).id]
    : sql.selectFrom("groups").select("id");
  const rows = await sql
    .selectFrom("attestation_counts")
    .select(({ fn, cast }) => ["at", "status", cast<number>(fn.sum("count"), "bigint").as("total")])
    .where("seconds", "=", period.seconds)
    .where("at", ">=", first)
    .where("group_id", "in", groups)
    .groupBy(["at", "status"])
    .execute();
  const buckets: AttestationCounts["buckets"] = Array.from(
    { length: period.buckets },
    (_, index) => ({
      at: isoTime(first + index * length),
      counts: {},
    }),
  );
  for (const { at, status, total } of rows) {
    // A replica whose clock is ahead may have begun the next.
    const bucket = buckets[(at - first) / length];
    if (bucket) bucket.counts[status] = total;
  }
  return { bucketSeconds: period.seconds, buckets };
};
