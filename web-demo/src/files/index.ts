/** Decoding and packing files, off the main thread. */

import type { SchemeName } from "@anonattest/api";
import type { FileKind } from "@anonattest/sdk/epid";
import { factsOf, Problem } from "../lib/problem.js";
import { Service } from "../workers/service.js";
import type { FilesWorker } from "./files.worker.js";
import workerUrl from "./files.worker.js?worker&url";

const files = new Service<FilesWorker>(workerUrl);

const blame = (file: File) => (error: unknown) => {
  const { explanation, hint = "" } = factsOf(error);
  throw explanation ? new Problem(`“${file.name}”: ${explanation}`, hint) : error;
};

/** Takes every form that the command line does. The error names the file. */
export function decodeOneOf<Kind extends FileKind>(
  file: File,
  kinds: readonly [Kind, ...Kind[]],
  scheme: SchemeName,
  signal?: AbortSignal,
) {
  const decoding = files.call((worker) => worker.decodeOneOf(file, kinds, scheme), signal);
  return decoding.catch(blame(file)) as Promise<{ kind: Kind; bytes: Uint8Array }>;
}

export function decodeGroup(file: File, signal?: AbortSignal) {
  return files.call((worker) => worker.decodeGroup(file), signal).catch(blame(file));
}

export function zip(
  contents: Record<string, Uint8Array>,
  { areSecret = false } = {},
): Promise<Blob> {
  return files.call((worker) => worker.zip(contents, areSecret));
}
