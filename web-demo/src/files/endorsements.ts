/** Lists of chips and makers' certificates, as users save them. Only a worker imports it. */

import { fromSavedText, readFingerprints } from "@anonattest/api";
import { formatBytes } from "../lib/format.js";
import { factsOf, Problem } from "../lib/problem.js";
import { bytesOf } from "./reading.js";

const MOST_LIST_BYTES = 16_000_000;
const MOST_ROOT_BYTES = 1_000_000;

async function read(file: File, limit: number): Promise<Uint8Array> {
  if (file.size <= limit) return bytesOf(file);
  const hint = "check that it is the right file, or give it in parts";
  throw new Problem(`“${file.name}” has more than ${formatBytes(limit)}`, hint);
}

export async function readList(file: File): Promise<string[]> {
  const bytes = await read(file, MOST_LIST_BYTES);
  const { fingerprints, fault } = readFingerprints(fromSavedText(bytes));
  if (fingerprints.length > 0) return fingerprints;
  const { cause = "it holds no fingerprint", hint = "check that it is the right file" } =
    fault ?? {};
  throw new Problem(`“${file.name}”: ${cause}`, hint);
}

/** Only CAs' certificates come out, so a private key in the same file is never sent. */
export async function readRoots(file: File): Promise<Uint8Array[]> {
  const contents = await read(file, MOST_ROOT_BYTES);
  const { describeRoot, readCertificates } = await import("@anonattest/authority/certificates");
  try {
    const roots = readCertificates(contents, "roots");
    for (const der of roots) describeRoot(der);
    return roots;
  } catch (error) {
    const { message, hint = "" } = factsOf(error);
    throw new Problem(`“${file.name}”: ${message}`, hint);
  } finally {
    contents.fill(0);
  }
}
