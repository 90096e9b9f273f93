/** Files that are on the disk before they are relied on. The command line builds on these too. */

import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, linkSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export const SECRET_MODE = 0o600;

/** Makes the folder's new names last. Windows cannot open a folder, and needs no such step. */
export function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Throws EEXIST rather than replace anything. A failure to write leaves no file. */
export function createFile(path: string, bytes: Uint8Array, mode: number): void {
  const descriptor = openSync(path, "wx", mode);
  try {
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes a private file, and throws EEXIST rather than replace one. It appears whole or not at all,
 * except where there are no hard links, as on FAT: a rename there could replace a rival's key.
 */
export function writeNewSecret(path: string, contents: Uint8Array): void {
  const temporary = `${path}.${randomUUID()}.tmp`;
  createFile(temporary, contents, SECRET_MODE);
  try {
    linkSync(temporary, path);
  } catch {
    createFile(path, contents, SECRET_MODE);
  } finally {
    rmSync(temporary, { force: true });
  }
  syncFolder(dirname(path));
}
