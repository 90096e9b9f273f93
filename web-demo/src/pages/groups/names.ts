/** Groups' names, by the API's own rules. */

import { OPERATIONS } from "@anonattest/api";

export function faultOfName(name: string, groups: readonly { name: string }[]) {
  if (!name) return "Give the group a name.";
  const issue = OPERATIONS.createGroup.input.shape.name.safeParse(name).error?.issues[0];
  if (issue) return `A name ${issue.message}.`;
  const rival = groups.find((group) => group.name.toLowerCase() === name.toLowerCase());
  return rival && `A group named ${rival.name} exists already. Choose another name.`;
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
