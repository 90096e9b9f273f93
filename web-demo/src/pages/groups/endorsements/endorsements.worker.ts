import { formatBytes } from "../../../lib/format.js";
import { factsOf, Problem } from "../../../lib/problem.js";
import { serve } from "../../../workers/serve.js";
import { readFingerprints } from "./fingerprints.js";

const MOST_LIST_BYTES = 16_000_000;
const MOST_ROOT_BYTES = 1_000_000;

async function read(file: File, limit: number): Promise<Uint8Array> {
  if (file.size <= limit) return new Uint8Array(await file.arrayBuffer());
  const hint = "check that it is the right file, or give it in parts";
  throw new Problem(`“${file.name}” has more than ${formatBytes(limit)}`, hint);
}

async function readList(file: File): Promise<string[]> {
  const bytes = await read(file, MOST_LIST_BYTES);
  const mark = String.fromCharCode(...bytes.subarray(0, 2));
  const encoding = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[mark];
  const { fingerprints, fault } = readFingerprints(new TextDecoder(encoding).decode(bytes));
  if (fingerprints.length > 0) return fingerprints;
  throw new Problem(`“${file.name}” cannot be used`, fault ?? "it holds no fingerprint");
}

/** Only CAs' certificates come out, so a private key in the same file is never sent. */
async function readRoots(file: File): Promise<Uint8Array[]> {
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

const worker = { readList, readRoots };

export type EndorsementsWorker = typeof worker;
serve(worker);
