/** Printing verdicts. Standard output always begins with the status word, alone on its line. */

import { LIST_NAMES } from "@anonattest/api/basics";
import { AnonattestError, type ListKind, type Verdict } from "@anonattest/sdk/epid";
import { EXIT_CODES } from "../failure.js";
import type { Inputs } from "../files/inputs.js";
import { showJson } from "../terminal/escaping.js";
import { printLines } from "../terminal/printing.js";

export function describeAuthentication(isAuthenticated: boolean): string {
  return isAuthenticated ? "checked" : "none given, so the group and lists are not authenticated";
}

export function verdictLines(verdict: Verdict): string[] {
  const lists = (Object.keys(verdict.checkedLists) as ListKind[]).map((kind) =>
    verdict.bareLists?.includes(kind)
      ? `${LIST_NAMES[kind]} (bare: no version, no signature)`
      : `${LIST_NAMES[kind]} version ${verdict.checkedLists[kind]}`,
  );
  const lines = [
    verdict.status,
    verdict.explanation,
    `CA: ${describeAuthentication(verdict.authenticated)}`,
    `lists checked: ${lists.join(", ") || "none"}`,
  ];
  if (verdict.pseudonym) lines.push(`pseudonym: ${verdict.pseudonym}`);
  if (verdict.hint) lines.push(`hint: ${verdict.hint}`);
  return lines;
}

export function printVerdict(verdict: Verdict, json = false): number {
  printLines(json ? [JSON.stringify(verdict)] : verdictLines(verdict));
  return EXIT_CODES[verdict.status];
}

/** Runs `judge`. If a file does not load, prints its status word before the error goes on. */
export async function withStatusOnFailure(
  inputs: Inputs,
  json: boolean | undefined,
  judge: () => Promise<number>,
): Promise<number> {
  try {
    return await judge();
  } catch (error) {
    if (error instanceof AnonattestError && error.code !== "refused") {
      const { code: status, reason, explanation, hint, input } = inputs.explain(error);
      const file = inputs.fileAtFault(error)?.path;
      printLines([
        json
          ? showJson(JSON.stringify({ status, reason, explanation, hint, input, file }))
          : status,
      ]);
    }
    throw error;
  }
}
