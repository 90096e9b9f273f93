/** Decoding and packing files, off the main thread. */

import type { SchemeName } from "@anonattest/api";
import type { FileKind } from "@anonattest/sdk/epid";
import { blaming } from "../lib/problem.js";
import { Service } from "../workers/service.js";
import type { FilesWorker } from "./files.worker.js";
import workerUrl from "./files.worker.js?worker&url";

export const filesWorker = new Service<FilesWorker>(workerUrl);

/** Takes every form that the command line does. The error names the file. */
export function decodeOneOf<Kind extends FileKind>(
  file: File,
  kinds: readonly [Kind, ...Kind[]],
  scheme: SchemeName,
  signal?: AbortSignal,
) {
  const decoding = filesWorker.call((worker) => worker.decodeOneOf(file, kinds, scheme), signal);
  return decoding.catch(blaming(`“${file.name}”`)) as Promise<{ kind: Kind; bytes: Uint8Array }>;
}

export function zip(
  contents: Record<string, Uint8Array>,
  { areSecret = false } = {},
): Promise<Blob> {
  return filesWorker.call((worker) => worker.zip(contents, areSecret));
}
