/** A group as the API shows it. */

import { digestOf, FIRMWARE_SIG_RL_LIMIT, type Group, LONG_SIG_RL, SIGNING } from "@anonattest/api";
import { isoTime } from "../ids.js";
import type { GroupRow } from "../store/schema.js";
import { type GroupState, isImported, mapLists, statusOf } from "./state.js";

export function sigRlWarnings({ name, curve, successor }: GroupRow, count: number): string[] {
  if (count < LONG_SIG_RL) return [];
  const { base, perEntry } = SIGNING[curve]["Cortex-M4"];
  const factor = Math.round((base + count * perEntry) / base);
  const effect =
    count > FIRMWARE_SIG_RL_LIMIT
      ? `more than the ${FIRMWARE_SIG_RL_LIMIT} that the firmware can store`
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
