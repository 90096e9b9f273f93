/** Bringing a folder up to date with a group's files. */

import type { ListKind } from "@anonattest/api";
import type { Snapshot } from "@anonattest/client";
import { AnonattestError, createVerifier } from "@anonattest/sdk/epid";
import { Failure } from "../failure.js";
import { type FileArgument, statsOf } from "../files/argument.js";
import { identifyFile } from "../files/identify.js";
import type { Inputs } from "../files/inputs.js";
import { loadDaa } from "../schemes/daa.js";
import { loadApi } from "./definition.js";
import type { GroupField } from "./group-folder.js";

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
export async function isDue(
  field: GroupField,
  file: FileArgument,
  snapshot: Snapshot,
  inputs: Inputs,
) {
  const stats = statsOf(file);
  if (!stats) return true;
  if (!stats.isFile()) throw refusal(file, "it is not a regular file");
  const { areEqual } = await loadApi();
  const old = inputs.read(field === "publicKey" ? "group" : field, file);
  try {
    inputs.requireDecoded(file);
    if (areEqual(old, snapshot[field] as Uint8Array)) return false;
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
