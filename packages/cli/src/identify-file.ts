/** Naming a file of either scheme. */

import { type FileReport, type InspectOptions, inspectFile } from "@anonattest/sdk/epid";
import { loadDaa } from "./schemes/daa.js";

interface IdentifyOptions extends InspectOptions {
  /** A bare rogue list has no mark, so any file whose size is a multiple of 32 may be one. */
  mayBeBareList: boolean;
}

export async function identifyFile(
  contents: Uint8Array,
  { mayBeBareList, ...options }: IdentifyOptions,
): Promise<FileReport> {
  const asEpid = await inspectFile(contents, options);
  const isUnclaimed = asEpid.kind === "unknown" && Boolean(asEpid.size);
  if (asEpid.scheme !== "daa" && !(isUnclaimed && mayBeBareList)) return asEpid;
  const asDaa = await (await loadDaa()).inspectFile(contents, options);
  return isUnclaimed && asDaa.problem ? asEpid : asDaa;
}
