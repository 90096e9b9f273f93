/** What the authority would check, done first here: a file that fails is never sent. */

import type { SchemeName } from "@anonattest/api";
import { GROUP_FIELDS, type GroupField, type PerFile } from "../lib/group-files.js";
import { factsOf } from "../lib/problem.js";
import { loadScheme } from "../workers/schemes.js";
import { decodeGroup, decodeOneOf } from "./reading.js";

/** The error's `input` becomes the field. */
const blame = (field: GroupField) => (error: unknown) => {
  throw { ...factsOf(error), input: field };
};

async function decodeFiles(files: PerFile<File>, scheme: SchemeName) {
  const decoded: PerFile<Uint8Array> = {};
  for (const field of GROUP_FIELDS) {
    const file = files[field];
    if (!file || field === "publicKey") continue;
    decoded[field] = (await decodeOneOf(file, [field], scheme).catch(blame(field))).bytes;
  }
  return decoded;
}

export async function checkGroup(
  files: PerFile<File> & { publicKey: File },
  basename: Uint8Array | undefined,
) {
  const { scheme, bytes: group } = await decodeGroup(files.publicKey).catch(blame("publicKey"));
  const others = await decodeFiles(files, scheme);
  const { createVerifier } = await loadScheme(scheme);
  const { groupId } = await createVerifier({ group, basename, ...others }).catch((error) =>
    factsOf(error).input === "group" ? blame("publicKey")(error) : Promise.reject(error),
  );
  return { id: groupId, scheme, files: { ...others, publicKey: group } };
}
