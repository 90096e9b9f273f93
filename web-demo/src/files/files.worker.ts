import { type Zippable, zipSync } from "fflate";
import { serve } from "../workers/serve.js";
import { checkGroup } from "./checking.js";
import { readList, readRoots } from "./endorsements.js";
import { decodeOneOf } from "./reading.js";
import { sortFiles } from "./sorting.js";

const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** Keys and lists do not compress. Secrets unpack with mode 0600. */
function zip(files: Record<string, Uint8Array>, areSecret: boolean): Blob {
  const attrs = ((REGULAR_FILE | (areSecret ? 0o600 : 0o644)) << 16) >>> 0;
  const archive = zipSync(files as Zippable, { level: 0, os: UNIX, attrs });
  const blob = new Blob([archive as BlobPart], { type: "application/zip" });
  for (const bytes of [archive, ...Object.values(files)]) bytes.fill(0);
  return blob;
}

const worker = { checkGroup, decodeOneOf, readList, readRoots, sortFiles, zip };

export type FilesWorker = typeof worker;
serve(worker);
