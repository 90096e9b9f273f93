/** Lines and counts as users type them. A fault says why the API would refuse one. */

import { OPERATIONS } from "@anonattest/api";
import { formatNumber } from "./format.js";

const LINE_FIELDS = {
  label: OPERATIONS.createTokens.input.shape.label,
  reason: OPERATIONS.disableGroup.input.shape.reason,
};

/** A pasted tab or line break becomes a space, since the authority takes one line. */
const asLine = (text: string) => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+/gu, " ").trim();

/** An optional line, as it is sent. */
export const lineOf = (text: string) => asLine(text) || undefined;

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
