/** Why a typed value would be refused, by the API's own rules. Undefined if it would not be. */

import { OPERATIONS } from "@anonattest/api";
import { formatNumber } from "../../lib/format.js";

const LINE_FIELDS = {
  label: OPERATIONS.createTokens.input.shape.label,
  reason: OPERATIONS.disableGroup.input.shape.reason,
};

export function faultOfName(name: string, groups: readonly { name: string }[]) {
  if (!name) return "Give the group a name.";
  const issue = OPERATIONS.createGroup.input.shape.name.safeParse(name).error?.issues[0];
  if (issue) return `A name ${issue.message}.`;
  const rival = groups.find((group) => group.name.toLowerCase() === name.toLowerCase());
  return rival && `A group named ${rival.name} exists already. Choose another name.`;
}

/** An optional line, as it is sent. */
export const lineOf = (text: string) => text.trim() || undefined;

export function faultOfLine(field: keyof typeof LINE_FIELDS, text: string) {
  const issue = LINE_FIELDS[field].safeParse(lineOf(text)).error?.issues[0];
  return issue && `The ${field} ${issue.message}.`;
}

/** Thousands may be set apart, as the console shows them. NaN for anything else. */
export function countOf(text: string): number {
  const isWhole = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text.trim());
  return isWhole ? Number(text.replace(/\D/g, "")) : Number.NaN;
}

export function faultOfCount(text: string, most: number) {
  const count = countOf(text);
  if (count >= 1 && count <= most) return undefined;
  return `Give a whole number from 1 to ${formatNumber(most)}.`;
}

/** The next free number, as "sensors-2" follows "sensors". Empty if that would be too long. */
export function suggestSuccessor(name: string, groups: readonly { name: string }[]): string {
  const ending = /-(\d{1,9})$/.exec(name);
  const stem = name.slice(0, ending?.index);
  for (let step = 1; step <= groups.length + 1; step++) {
    const next = `${stem}-${Number(ending?.[1] ?? 1) + step}`;
    if (!faultOfName(next, groups)) return next;
  }
  return "";
}
