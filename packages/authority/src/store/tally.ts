/** Verdicts, counted into the buckets of every period. A period is then read from a few rows. */

import type { CountPeriod, VerdictStatus } from "@anonattest/api";
import type { CountRow } from "./schema.js";

export interface Period {
  /** The length of a bucket. Each is a multiple of the one before. */
  readonly seconds: number;
  readonly buckets: number;
}

export const PERIODS: Readonly<Record<CountPeriod, Period>> = {
  hour: { seconds: 60, buckets: 60 },
  day: { seconds: 30 * 60, buckets: 48 },
  week: { seconds: 3 * 3600, buckets: 56 },
  month: { seconds: 24 * 3600, buckets: 30 },
};

export const bucketAt = ({ seconds }: Period, time: number) => time - (time % (1000 * seconds));

export const firstBucketOf = (period: Period, now: number) =>
  bucketAt(period, now) - 1000 * period.seconds * (period.buckets - 1);

export interface Counted {
  readonly group_id: string;
  readonly status: VerdictStatus;
  readonly at: number;
  /** The default is 1. */
  readonly count?: number;
}

/** Always in one order, so that replicas that add to the same rows cannot deadlock. */
export function tally(verdicts: Iterable<Counted>): CountRow[] {
  const rows = new Map<string, CountRow>();
  for (const { group_id, status, at: time, count = 1 } of verdicts) {
    for (const period of Object.values(PERIODS)) {
      const [seconds, at] = [period.seconds, bucketAt(period, time)];
      const key = `${seconds} ${at} ${group_id} ${status}`;
      const row = rows.get(key);
      if (row) row.count += count;
      else rows.set(key, { seconds, at, group_id, status, count });
    }
  }
  return [...rows.keys()].sort().map((key) => rows.get(key) as CountRow);
}
