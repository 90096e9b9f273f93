/** From a file that a user gave to its exact bytes. It loads the SDK, so only workers import it. */

import { type SchemeName, toUtf8 } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { formatLimit } from "../lib/format.js";
import { Problem } from "../lib/problem.js";
import type { Spelt } from "../lib/spelt.js";
import { loadScheme } from "../workers/schemes.js";

/** Enough to tell text, which may be larger, from raw bytes. */
const START_BYTES = 1024;

export async function bytesOf(blob: Blob): Promise<Uint8Array> {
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
  // Verify explains in the very words of the command line.
  const explanation = `the file is larger than the limit of ${limit} bytes`;
  const error = new epid.AnonattestError("too-large", { input, explanation });
  throw Object.assign(error, { hint: `the limit is ${formatLimit(limit)}: ${error.hint}` });
}

/** Nothing is guessed. `limit` is for a file. */
export async function readSpelt(
  { form, text, file }: Spelt,
  input: string,
  limit: number,
): Promise<Uint8Array> {
  if (form === "file" && file) return readExact(file, input, limit);
  if (form === "text") return toUtf8(text);
  if (form === "crlf") return toUtf8(text.replaceAll("\n", "\r\n"));
  if (form === "file" || form === "empty" || text === "") return new Uint8Array();
  return epid.decodeText(text, form);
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

/** A group that is damaged beyond recognition goes to the scheme that the other inputs imply. */
export function schemeOf(group: Uint8Array, implied: SchemeName = "epid"): SchemeName {
  const found = epid.schemeOfGroup(group);
  if (found === undefined) return implied;
  return found === "daa" ? "daa" : "epid";
}

/** A group key shows the scheme of every other file. */
export async function decodeGroup(file: Blob): Promise<{ scheme: SchemeName; bytes: Uint8Array }> {
  const contents = await readAs(file, ["group"]);
  const scheme = schemeOf(contents);
  return { scheme, bytes: (await loadScheme(scheme)).decodeFile(contents, { kind: "group" }) };
}
