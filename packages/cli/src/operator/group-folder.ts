/** Reading a group's files, from their own flags or from a folder as `group export` writes it. */

import { readdirSync } from "node:fs";
import type { ListKind } from "@anonattest/api";
import { FILE_NAMES, LIST_KINDS } from "@anonattest/api/basics";
import { Failure, systemCause } from "../failure.js";
import { type FileArgument, within } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

export type GroupField = keyof typeof FILE_NAMES;
export type GroupFiles = { [Field in GroupField]?: FileArgument | undefined };
export type ListFlags = Pick<GroupFiles, ListKind> & { from?: FileArgument | undefined };

export function namesIn(folder: FileArgument): string[] {
  try {
    return readdirSync(folder.path);
  } catch (error) {
    const hint = "name a folder that anonattest group export wrote";
    throw new Failure("unreadable", `cannot read ${folder}: ${systemCause(error)}`, hint);
  }
}

/** Those of a group's files that the folder has. */
export function filesIn(folder: FileArgument | undefined): GroupFiles {
  if (!folder) return {};
  const names = namesIn(folder);
  const present = Object.entries(FILE_NAMES).filter(([, name]) => names.includes(name));
  return Object.fromEntries(present.map(([field, name]) => [field, within(folder, name)]));
}

/** A list's own flag overrides the folder's file. */
export function readLists(flags: ListFlags, found: GroupFiles, inputs: Inputs) {
  const lists: Partial<Record<ListKind, Uint8Array>> = {};
  for (const kind of LIST_KINDS) {
    const file = flags[kind] ?? found[kind];
    if (file) lists[kind] = inputs.readOneOf([kind], file).bytes;
  }
  return lists;
}

/** Where --from is given for its lists, a folder with none is a mistake. */
export function readGivenLists(flags: ListFlags, inputs: Inputs) {
  const found = filesIn(flags.from);
  if (flags.from && !LIST_KINDS.some((kind) => found[kind])) {
    const hint = "name the folder that has the group's privrl.bin, or give each list by its flag";
    throw new Failure("unreadable", `${flags.from} holds no revocation list`, hint);
  }
  return readLists(flags, found, inputs);
}
