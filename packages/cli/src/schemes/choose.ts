import { schemeOfGroup } from "@anonattest/sdk/epid";
import { daaScheme, loadDaa } from "./daa.js";
import { EPID } from "./epid.js";
import type { Scheme } from "./scheme.js";

/** The flags that only ECC-DAA takes. */
export type DaaFlags = Partial<Record<"nonce" | "otherNonce" | "credential" | "tpm", unknown>>;

/**
 * A group that is damaged beyond recognition goes to the scheme that the flags imply. It is then
 * refused as malformed, and the flags are not blamed.
 */
export async function chooseScheme(groupFile: Uint8Array, flags: DaaFlags): Promise<Scheme> {
  const { nonce, otherNonce, credential, tpm } = flags;
  const implied = (nonce ?? otherNonce ?? credential ?? tpm) === undefined ? "epid2" : "daa";
  return (schemeOfGroup(groupFile) ?? implied) === "daa" ? daaScheme(await loadDaa()) : EPID;
}
