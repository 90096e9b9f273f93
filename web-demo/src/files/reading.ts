/** From a file that a user gave to its exact bytes. It loads the SDK, so only workers import it. */

import type { SchemeName } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { Problem } from "../lib/problem.js";

/** Enough to tell text, which may be larger, from raw bytes. */
const START_BYTES = 1024;

export const loadScheme = async (scheme: SchemeName) =>
  scheme === "daa" ? await import("@anonattest/sdk/daa") : epid;

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    const explanation =
      "the file cannot be read: it is a folder, or has changed since it was chosen";
    throw Object.assign(new Problem(explanation, "choose the file again"), { explanation });
  }
}

/** What `maxFileSize` needs of a file. */
export const startOf = (file: Blob) => bytesOf(file.slice(0, START_BYTES));

/** The contents as they are. A file past the limit is refused unread. */
export async function readExact(file: Blob, input: string, limit: number): Promise<Uint8Array> {
  if (file.size <= limit) return bytesOf(file);
  const explanation = `the file is larger than the limit of ${limit} bytes`;
  throw new epid.AnonattestError("too-large", { input, explanation });
}

export async function readAs(
  file: Blob,
  kinds: readonly [epid.FileKind, ...epid.FileKind[]],
  input: string = kinds[0],
) {
  const start = await startOf(file);
  const limit = Math.max(...kinds.map((kind) => epid.maxFileSize(start, { kind })));
  return readExact(file, input, limit);
}

/** The first of `kinds` that the file can be, in any text form. It throws if there is none. */
export async function decodeOneOf<Kind extends epid.FileKind>(
  file: Blob,
  kinds: readonly [Kind, ...Kind[]],
  scheme: SchemeName,
): Promise<{ kind: Kind; bytes: Uint8Array }> {
  const [contents, { decodeFile }] = await Promise.all([readAs(file, kinds), loadScheme(scheme)]);
  let firstFault: unknown;
  try {
    for (const kind of kinds) {
      try {
        return { kind, bytes: decodeFile(contents, { kind }) };
      } catch (error) {
        firstFault ??= error;
      }
    }
    throw firstFault;
  } finally {
    contents.fill(0);
  }
}

/** A group key shows the scheme of every other file. */
export async function decodeGroup(file: Blob): Promise<{ scheme: SchemeName; bytes: Uint8Array }> {
  const contents = await readAs(file, ["group"]);
  const scheme = epid.schemeOfGroup(contents) === "daa" ? "daa" : "epid";
  return { scheme, bytes: (await loadScheme(scheme)).decodeFile(contents, { kind: "group" }) };
}
