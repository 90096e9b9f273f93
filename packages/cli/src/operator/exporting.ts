/** Bringing a folder up to date with a group's files. */

import { accessSync, constants, statSync } from "node:fs";
import type { ListKind } from "@anonattest/api";
import { FILE_NAMES } from "@anonattest/api/basics";
import type { Snapshot } from "@anonattest/client";
import { AnonattestError, createVerifier } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import { type FileArgument, statsOf, within } from "../files/argument.js";
import { publishFile } from "../files/durable.js";
import { identifyFile } from "../files/identify.js";
import type { Inputs } from "../files/inputs.js";
import { FileLock } from "../files/lock.js";
import { unwritable, writing } from "../files/writing.js";
import { loadDaa } from "../schemes/daa.js";
import type { GroupField } from "./group-folder.js";

const LOCK_WAIT_SECONDS = 30;
/** An export that was killed in another container must not stop revocations from going out. */
const LOCK_EXPIRY_SECONDS = 600;
const FOLDER_HINT = "export into another folder, or remove that file if it is not needed";

function refusal(file: FileArgument, cause: string, hint = FOLDER_HINT): Failure {
  return new Failure("usage", `${file} is not replaced: ${cause}`, hint);
}

/** A folder takes only what a verifier that holds its list would take. */
async function checkSuccession(kind: ListKind, old: Uint8Array, snapshot: Snapshot) {
  const { scheme, publicKey: group, ca, basename } = snapshot;
  const create = scheme === "daa" ? (await loadDaa()).createVerifier : createVerifier;
  const verifier = await create({ group, ca, basename, [kind]: old });
  verifier.update({ [kind]: snapshot[kind] });
}

/** Whether the file must be written. Throws if that would lose something. */
async function isDue(field: GroupField, file: FileArgument, snapshot: Snapshot, inputs: Inputs) {
  const stats = statsOf(file);
  if (!stats) return true;
  if (!stats.isFile()) throw refusal(file, "it is not a regular file");
  const old = inputs.read(field === "publicKey" ? "group" : field, file);
  try {
    inputs.requireDecoded(file);
    if (Buffer.compare(old, snapshot[field] as Uint8Array) === 0) return false;
    if (field === "ca") throw refusal(file, "it is not this group's CA");
    if (field !== "publicKey") await checkSuccession(field, old, snapshot);
    else if ((await identifyFile(old, snapshot.scheme)).groupId !== snapshot.id) {
      throw refusal(file, "it is another group's key");
    }
    return true;
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    if (error.reason !== "list-older") throw refusal(file, error.explanation);
    const hint =
      "keep that file: if the store was restored, it has revocations that the store lacks";
    throw refusal(file, "it is newer than the authority's list", hint);
  } finally {
    old.fill(0);
  }
}

function isWritable({ path }: FileArgument): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Without it, the slower of two exports could put its older lists over the other's. */
export async function withFolderLock<Value>(
  folder: FileArgument,
  use: () => Promise<Value>,
): Promise<Value> {
  // A folder that cannot be written may still be found up to date.
  if (!isWritable(folder)) return use();
  const lock = new FileLock(within(folder, ".anonattest").path, {
    mode: statSync(folder.path).mode & 0o2777,
    expirySeconds: LOCK_EXPIRY_SECONDS,
  });
  await lock.acquire(folder, LOCK_WAIT_SECONDS).catch((error) => {
    throw unwritable(folder, error);
  });
  return use().finally(() => lock.release());
}

export interface ExportedFile {
  readonly field: GroupField;
  readonly file: FileArgument;
  /** Otherwise it was up to date. */
  readonly isWritten: boolean;
}

/** Nothing is written until every file is known to be replaceable. */
export async function exportTo(folder: FileArgument, snapshot: Snapshot, inputs: Inputs) {
  const exported: ExportedFile[] = [];
  for (const field of Object.keys(FILE_NAMES) as GroupField[]) {
    if (!snapshot[field]) continue;
    const file = within(folder, FILE_NAMES[field]);
    exported.push({ field, file, isWritten: await isDue(field, file, snapshot, inputs) });
  }
  for (const { field, file, isWritten } of exported) {
    if (isWritten) writing(file, () => publishFile(file.path, snapshot[field] as Uint8Array));
  }
  return exported;
}
