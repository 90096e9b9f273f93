/** A file as the command line names it. */

import { type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import { Failure, systemCause } from "../failure.js";
import { showPath } from "../terminal/escaping.js";

export const STANDARD_STREAM = "-";

/** A file that a flag names. An operand has the empty flag. */
export class FileArgument {
  readonly flag: string;
  readonly path: string;
  readonly isDefault: boolean;

  constructor(flag: string, path: string, isDefault = false) {
    this.flag = flag;
    this.path = path;
    this.isDefault = isDefault;
  }

  toString(): string {
    return `${this.flag} ${showPath(this.path)}`.trimStart();
  }
}

/** A message or basename: the text of one flag, the bytes that one spells, or the file of another. */
export type TextArgument = string | Uint8Array | FileArgument;

/** Not `join`, whose shortening of ".." is wrong after a linked folder. */
export const within = ({ flag, path }: FileArgument, name: string) =>
  new FileArgument(flag, path.endsWith(sep) ? path + name : path + sep + name);

/** Undefined also for a path that cannot be reached: writing reports what is wrong with it. */
export function statsOf({ path }: FileArgument): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** For a file that would otherwise be made afresh, so that a mistyped path would go unnoticed. */
export function requireExisting(file: FileArgument, maker: string): void {
  try {
    statSync(file.path);
  } catch (error) {
    const cause = `cannot read ${file}: ${systemCause(error)}`;
    throw new Failure("unreadable", cause, `check the path; ${maker}`);
  }
}
