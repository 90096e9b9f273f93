/** A group as the API shows it. */

import { type Curve, digestOf, type Group } from "@anonattest/api";
import { isoTime } from "../ids.js";
import type { GroupRow } from "../store/schema.js";
import { type GroupState, isImported, mapLists, statusOf } from "./state.js";

/** Signing against 20 entries takes a microcontroller at least six times as long as against none. */
const SLOW_SIG_RL = 20;
/** The firmware's limit, and its cost on a Cortex-M4 in millions of instructions. */
const LONGEST_DEVICE_SIG_RL = 500;
const SIGNING_COSTS: Record<Curve, { base: number; perEntry: number }> = {
  fp256bn: { base: 13.6, perEntry: 3.4 },
  "bls12-381": { base: 22, perEntry: 8 },
};

export function sigRlWarnings({ name, curve, successor }: GroupRow, count: number): string[] {
  if (count < SLOW_SIG_RL) return [];
  const { base, perEntry } = SIGNING_COSTS[curve];
  const factor = Math.round((base + count * perEntry) / base);
  const effect =
    count > LONGEST_DEVICE_SIG_RL
      ? `more than the ${LONGEST_DEVICE_SIG_RL} that the firmware can store`
      : `which makes devices slow: signing takes about ${factor} times as long`;
  const remedy = successor
    ? `move devices to its successor, ${successor}`
    : `make a successor group with anonattest group rollover ${name}`;
  return [
    `the SigRL of ${name} has ${count} entries, ${effect}. Prune it, or ${remedy}: each device needs a fresh token to join that`,
  ];
}

export function identityOf(state: GroupState) {
  const { name, id, scheme, curve, basename, successor } = state.row;
  return {
    name,
    id,
    scheme,
    curve,
    basename: basename ?? undefined,
    status: statusOf(state),
    successor: successor ?? undefined,
  };
}

export function describeGroup(state: GroupState): Group {
  const { row, lists } = state;
  const identity = identityOf(state);
  const warnings = isImported(state) ? [] : sigRlWarnings(row, lists.sigRl?.count ?? 0);
  if (identity.status === "held") {
    warnings.push(
      `${row.name} neither publishes nor attests until anonattest recover is given its latest lists or a version floor`,
    );
  }
  if (!row.ca) warnings.push(`${row.name} has no CA, so its key and lists are not authenticated`);
  return {
    ...identity,
    hash: row.hash,
    imported: isImported(state),
    caFingerprint: row.ca ? digestOf(row.ca) : undefined,
    createdAt: isoTime(row.created_at),
    members: row.members,
    lists: mapLists(state, ({ version, count, published_at }) => ({
      version,
      count,
      publishedAt: isoTime(published_at),
    })),
    warnings,
  };
}
