/** The responses of a proof of knowledge over the integers. */

import { fits, mapValues } from "./integers.js";
import { responseBits } from "./lengths.js";
import { demand } from "./steps.js";

export function respond<Name extends string>(
  masks: Record<Name, bigint>,
  c: bigint,
  secrets: Record<NoInfer<Name>, bigint>,
): Record<Name, bigint> {
  return mapValues(masks, (mask, name) => mask + c * secrets[name]);
}

/** A short response shows that its secret is short. */
export function checkRanges<Name extends string>(
  responses: Record<NoInfer<Name>, bigint>,
  maskBits: Record<Name, number>,
): void {
  for (const name of Object.keys(maskBits) as Name[]) {
    const isShort = fits(responses[name], responseBits(maskBits[name]));
    demand(isShort, `the response for ${name} is out of range`);
  }
}
