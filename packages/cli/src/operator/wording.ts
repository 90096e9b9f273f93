/** How groups and lists are put into words. */

import { LIST_KINDS, LIST_NAMES } from "@anonattest/api/basics";
import type { Group, ListChange } from "@anonattest/client";
import { describeList, type Fact, factLines } from "../terminal/printing.js";
import type { Outcome } from "./definition.js";

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const describeState = ({ version, count }: { version: number; count: number }) =>
  describeList({ version, entries: count });

/** As text if it is printable UTF-8, and otherwise in hex. */
export function bytesFact(label: string, bytes: Uint8Array | undefined): Fact {
  if (!bytes) return [label, undefined];
  const buffer = Buffer.from(bytes);
  const text = buffer.toString();
  return /[\p{C}\uFFFD]/u.test(text) ? [`${label} (hex)`, buffer.toString("hex")] : [label, text];
}

export function listLines({ lists }: Group): string[] {
  return factLines(
    LIST_KINDS.map((kind) => [LIST_NAMES[kind], lists[kind] && describeState(lists[kind])]),
  );
}

export function groupOutcome(group: Group): Outcome {
  const facts = factLines([
    ["group", group.name],
    ["status", group.status],
    ["scheme", `${group.scheme} on ${group.curve}, with ${group.hash}`],
    ["id", group.id],
    bytesFact("basename", group.basename),
    ["CA", group.caFingerprint ?? "none, so the group and lists are not authenticated"],
    [group.imported ? "imported, to verify only" : "created", group.createdAt],
    ["members", group.imported ? undefined : group.members],
    ["successor", group.successor],
  ]);
  return { data: group, lines: [...facts, ...listLines(group)], warnings: group.warnings };
}

/** `verb` is what was done, such as "revoked". */
export function changeOutcome(verb: string, change: ListChange): Outcome {
  const { group, list, changed, entries, warnings } = change;
  const subject = `the ${LIST_NAMES[list]} of ${group}`;
  const summary = changed
    ? `${verb}: ${subject} is now at ${describeState(change)}`
    : `nothing changed: ${subject} stays at ${describeState(change)}`;
  return { data: change, lines: [summary, ...entries.map((id) => `entry: ${id}`)], warnings };
}

export function joinOutcomes(data: object, outcomes: Outcome[]): Outcome {
  const lines = outcomes.flatMap((outcome) => outcome.lines);
  return { data, lines, warnings: outcomes.flatMap(({ warnings = [] }) => warnings) };
}
