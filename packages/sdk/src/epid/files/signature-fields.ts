import { SIZES } from "../../constants/epid.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import type { Curve } from "../../curves.js";
import { COUNT_BYTES } from "../../files/epid-layouts.js";
import type { FileFacts } from "../../files/facts.js";
import { hexFieldsOf, sized, totalOf } from "../../files/fields.js";

/** Of a signature that the core has read, after any header, with the first `shown` of its proofs. */
export function signatureFieldsOf(
  body: Uint8Array,
  curve: Curve,
  split: boolean,
  shown: number,
): FileFacts {
  const { POINT_BYTES } = SIZES[curve];
  const scalars = (...names: string[]) => sized(SCALAR_BYTES, ...names, ...(split ? ["n"] : []));
  const head = { ...sized(POINT_BYTES, "B", "K", "T"), ...scalars("c", "sx", "sf", "sa", "sb") };
  const proof = { T: POINT_BYTES, ...scalars("c", "smu", "snu") };
  // The SigRL's version and the count lie between the two.
  const start = totalOf(head) + 2 * COUNT_BYTES;
  const proofs = Array.from({ length: shown }, (_, index) =>
    hexFieldsOf(body.subarray(start + index * totalOf(proof)), proof),
  );
  return { fields: hexFieldsOf(body, head), proofs };
}
