/** A group as the API shows it. */

import { digestOf, type Group } from "@anonattest/api";
import { isoTime } from "../ids.js";
import { type GroupState, isImported, mapLists, statusOf } from "./state.js";

/** Signing against 20 entries takes a microcontroller six times as long as against none. */
const SLOW_SIG_RL = 20;
/** The firmware's limit, and its cost on a Cortex-M4 in millions of instructions. */
const LONGEST_DEVICE_SIG_RL = 500;
const SIGN_COST = 13.6;
const ENTRY_COST = 3.4;

export function sigRlWarnings(name: string, count: number, successor: string | null): string[] {
  if (count < SLOW_SIG_RL) return [];
  const factor = Math.round((SIGN_COST + count * ENTRY_COST) / SIGN_COST);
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
  const warnings = isImported(state)
    ? []
    : sigRlWarnings(row.name, lists.sigRl?.count ?? 0, row.successor);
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
