/** A pseudonym in hex or as bytes. It has no header, but its size tells its curve. */

import { CURVES, type Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { explainCurves } from "../files/mismatch.js";
import { hexToBytes, isHex, viewOf } from "../inputs.js";
import type { WithWorkspace } from "../runtime/load.js";
import type { Workspace } from "../runtime/workspace.js";
import type { ListFormat } from "./format.js";

type Sizes = ListFormat<unknown>["sizes"];

const input = "pseudonym";

function curveBySize(value: unknown, sizes: Sizes): Curve | undefined {
  const size = typeof value === "string" ? value.length / 2 : viewOf(value, input).length;
  return CURVES.find((curve) => sizes[curve].POINT_BYTES === size);
}

export function toPseudonym(value: unknown, sizes: Sizes, curve: Curve): Uint8Array {
  const found = curveBySize(value, sizes) ?? curve;
  if (found === curve) return hexToBytes(value, input, sizes[curve].POINT_BYTES);
  const wording = explainCurves("this has the size of a pseudonym", found, curve);
  throw new AnonattestError("file-curve", { input, ...wording });
}

/** `isPseudonym`, for a scheme whose `checkPoint` refuses as a list refuses an entry. */
export async function isPseudonymOf<Core>(
  scheme: {
    sizes: Sizes;
    withWorkspace: WithWorkspace<Core>;
    checkPoint(workspace: Workspace<Core>, point: Uint8Array): void;
  },
  value: unknown,
): Promise<boolean> {
  const { sizes, withWorkspace, checkPoint } = scheme;
  const curve = curveBySize(value, sizes);
  if (!curve || (typeof value === "string" && !isHex(value))) return false;
  const point = toPseudonym(value, sizes, curve).slice();
  try {
    await withWorkspace({ curve }, (workspace) => checkPoint(workspace, point));
    return true;
  } catch (error) {
    if (Object(error).reason === "list-entry") return false;
    throw error;
  }
}
