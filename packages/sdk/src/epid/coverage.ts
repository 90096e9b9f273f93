/** Which entries of a SigRL a PrivRL has made needless. */

import { concat } from "../bytes.js";
import { SIZES } from "../constants/epid.js";
import type { Curve } from "../curves.js";
import { PLAIN_SIGNATURES } from "../files/epid-layouts.js";
import { fileHeaderOf } from "../files/header.js";
import { type Bytes, checkOptions, type GroupOptions, toBytes } from "../inputs.js";
import { LIMITS } from "../limits.js";
import type { PoolOptions } from "../runtime/pool/types.js";
import { createVerifierPool } from "./pool/index.js";
import { createRevocationList } from "./revocation-list.js";

export interface CoverageOptions extends GroupOptions, Pick<PoolOptions, "workers"> {
  sigRl: Bytes;
  privRl: Bytes;
}

/** B and K of the entry, T = B, and zeros: it decodes, so a lists-first verifier tests K = f B. */
function probeOf(entry: Uint8Array, curve: Curve) {
  const signature = new Uint8Array(PLAIN_SIGNATURES[curve][0]);
  const base = entry.subarray(0, SIZES[curve].POINT_BYTES);
  signature.set(concat([fileHeaderOf("epid2", "signature", curve), entry, base]));
  return { signature, message: "" };
}

/**
 * The SigRL entries (B, K) with K = f B for a key f of the PrivRL. Each costs about as much as a
 * verification against that PrivRL, and they run in a worker pool.
 *
 * @example
 * const covered = await findCoveredEntries({ group, ca, sigRl, privRl });
 * list.remove(covered.map((entry) => ({ entry })));
 */
export async function findCoveredEntries(options: CoverageOptions): Promise<Uint8Array[]> {
  checkOptions(options, "findCoveredEntries", ["group", "ca", "sigRl", "privRl", "workers"]);
  const { group, ca, workers } = options;
  const file = toBytes(options.sigRl, "sigRl", LIMITS.sigRl);
  const privRl = toBytes(options.privRl, "privRl", LIMITS.privRl);
  const entries = (await createRevocationList({ kind: "sigRl", group, ca, file })).entries();
  const pool = await createVerifierPool({ group, ca, privRl, listsFirst: true, workers });
  const probes = entries.map((entry) => probeOf(entry, pool.curve));
  const verdicts = await pool.verifyMany(probes).finally(() => pool.close());
  return entries.filter((_, index) => verdicts[index]?.status === "revoked-key");
}
