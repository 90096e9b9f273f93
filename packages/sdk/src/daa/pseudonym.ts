import { SIZES } from "../constants/daa.js";
import type { BytesOrHex } from "../inputs.js";
import { isPseudonymOf } from "../lists/pseudonym.js";
import { checkEntries } from "./bare-list.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";

const checkPoint = (workspace: DaaWorkspace, point: Uint8Array) =>
  checkEntries(workspace, "verifierRl", point);

/**
 * Whether a member could have this pseudonym: whether it is a point of G1, on the curve that its
 * size tells.
 *
 * @example
 * if (!(await isPseudonym(typed))) refuse();
 */
export function isPseudonym(pseudonym: BytesOrHex): Promise<boolean> {
  return isPseudonymOf({ sizes: SIZES, withWorkspace, checkPoint }, pseudonym);
}
