/** What every way of writing a file shares. */

import { lstatSync, mkdirSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { Failure, systemCause } from "../failure.js";
import { type FileArgument, statsOf } from "./argument.js";

export function unwritable(file: FileArgument, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const hint = "check that its folder exists, is writable and has room";
  return new Failure("unwritable", `cannot write ${file}: ${systemCause(error)}`, hint);
}

export function writing(file: FileArgument, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw unwritable(file, error);
  }
}

/** With its parents, unless it is there. */
export function makeFolder(folder: FileArgument, mode = 0o777): void {
  if (statsOf(folder)?.isDirectory() === false) {
    throw new Failure("unwritable", `${folder} is not a folder`, "name one, which may be new");
  }
  writing(folder, () => mkdirSync(folder.path, { recursive: true, mode }));
}

/** Not `join`, whose shortening of ".." is wrong after a linked folder. */
const beside = (path: string, name: string) => `${dirname(path)}${sep}${name}`;

/** Where a chain of links ends, whether or not a file is there. The chain must not be a loop. */
export function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : beside(path, target));
}

/** Where a file is written until it is whole. */
export const temporaryBeside = (path: string) =>
  beside(path, `.anonattest-${process.pid}-${Date.now()}.tmp`);
