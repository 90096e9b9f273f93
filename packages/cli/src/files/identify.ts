/** Naming a file of either scheme. */

import {
  AnonattestError,
  type FileReport,
  type InspectOptions,
  inspectFile,
} from "@anonattest/sdk/epid";
import { inspectAgentState, isAgentState } from "../formats/agent-state.js";
import { decodeTpmKey, isTpmKey, TPM_KEY_NAME, type TpmKey } from "../formats/tpm-key.js";
import { loadDaa } from "../schemes/daa.js";
import type { SchemeName } from "../schemes/scheme.js";

export type Identification = FileReport & Partial<Omit<TpmKey, "state">>;

async function inspectDaa(contents: Uint8Array, options: InspectOptions): Promise<FileReport> {
  return (await loadDaa()).inspectFile(contents, options);
}

async function inspectTpmKey(file: Uint8Array, options: InspectOptions): Promise<Identification> {
  const known = {
    kind: "hostState",
    scheme: "daa",
    name: TPM_KEY_NAME,
    purpose: "The credential of a key that stays in a TPM. It signs only with that TPM",
    size: file.length,
    secret: true,
  } as const;
  try {
    const { state, ...key } = decodeTpmKey(file, "file");
    const { form: _, ...report } = await inspectDaa(state, options);
    return { ...report, ...known, ...key };
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    const { reason, explanation, hint } = error;
    return { ...known, problem: { reason, explanation, hint } };
  }
}

/**
 * A bare rogue list has no mark: any file whose size is a multiple of 32 may be one. So "either"
 * tries ECC-DAA on whatever EPID does not know, and "marked" only on a file that shows itself so.
 */
export async function identifyFile(
  contents: Uint8Array,
  schemes: SchemeName | "either" | "marked",
  options: InspectOptions = {},
): Promise<Identification> {
  if (isAgentState(contents)) return inspectAgentState(contents, options);
  if (schemes === "epid") return inspectFile(contents, options);
  if (isTpmKey(contents)) return inspectTpmKey(contents, options);
  if (schemes === "daa") return inspectDaa(contents, options);
  const asEpid = await inspectFile(contents, options);
  if (asEpid.scheme === "daa") return inspectDaa(contents, options);
  if (schemes === "marked" || asEpid.kind !== "unknown" || !asEpid.size) return asEpid;
  const asDaa = await inspectDaa(contents, options);
  return asDaa.problem ? asEpid : asDaa;
}
