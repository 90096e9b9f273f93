import { concat } from "../bytes.js";
import { GID_BYTES, SIZES } from "../constants/epid.js";
import type { BytesOrHex } from "../inputs.js";
import { isPseudonymOf } from "../lists/pseudonym.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { writeList } from "./list-writer.js";

/** The core decodes a lone point only as half of a SigRL's entry. */
function checkPoint(workspace: EpidWorkspace, point: Uint8Array): void {
  const [gid, entries] = [new Uint8Array(GID_BYTES), concat([point, point])];
  writeList(workspace, { kind: "sigRl", version: 0, count: 1, gid, entries });
}

/**
 * Whether a member could have this pseudonym: whether it is a point of G1, on the curve that its
 * size tells. On FP256BN a VerifierRL does not ask, and a mistyped entry revokes nobody.
 *
 * @example
 * if (!(await isPseudonym(typed))) refuse();
 */
export function isPseudonym(pseudonym: BytesOrHex): Promise<boolean> {
  return isPseudonymOf({ sizes: SIZES, withWorkspace, checkPoint }, pseudonym);
}
