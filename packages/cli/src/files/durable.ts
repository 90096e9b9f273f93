/** Files that are on the disk, and whole, before a command says that it wrote them. */

import { chmodSync, linkSync, lstatSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { createFile, SECRET_MODE, syncFolder } from "@anonattest/authority/files";
import { Failure } from "../failure.js";
import type { FileArgument } from "./argument.js";
import { followLinks, temporaryBeside, unwritable, writing } from "./writing.js";

export { createFile, SECRET_MODE, syncFolder };

const INTERRUPTIONS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A reader sees the old file or the new one. Links are followed, and permissions kept. */
export function publishFile(path: string, bytes: Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = followLinks(path);
  const temporary = temporaryBeside(target);
  try {
    createFile(temporary, bytes, 0o666);
    if (existing && existing.mode !== statSync(temporary).mode) chmodSync(temporary, existing.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
  syncFolder(dirname(target));
}

function refuseExisting(file: FileArgument): void {
  if (!lstatSync(file.path, { throwIfNoEntry: false })) return;
  throw new Failure("usage", `${file} exists, and is never overwritten`, "choose another path");
}

/** A link, unlike a rename, cannot replace a file that appeared meanwhile. FAT has no links. */
function giveName(temporary: string, file: FileArgument): void {
  try {
    linkSync(temporary, file.path);
  } catch {
    refuseExisting(file);
    renameSync(temporary, file.path);
  }
  syncFolder(dirname(file.path));
}

export type Append = (chunk: string | Uint8Array) => Promise<void>;

/**
 * Makes a private file that appears only if `fill` succeeds. `fill` starts once the file is known
 * to be new and writable, so nothing is made that could not be kept.
 */
export async function createSecretFile<Value>(
  file: FileArgument,
  fill: (append: Append) => Promise<Value>,
): Promise<Value> {
  const fail = (error: unknown): never => {
    throw unwritable(file, error);
  };
  writing(file, () => refuseExisting(file));
  const temporary = temporaryBeside(file.path);
  const handle = await open(temporary, "ax", SECRET_MODE).catch(fail);
  const discard = () => rmSync(temporary, { force: true });
  const interrupt = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTIONS) process.once(signal, interrupt);
  try {
    const value = await fill((chunk) => handle.appendFile(chunk).catch(fail));
    await handle.sync().catch(fail);
    writing(file, () => giveName(temporary, file));
    return value;
  } finally {
    for (const signal of INTERRUPTIONS) process.off(signal, interrupt);
    await handle.close().finally(discard);
  }
}
