import { LIMITS } from "@anonattest/sdk/epid";
import { readSpelt } from "../../../files/reading.js";
import { factsOf, Problem } from "../../../lib/problem.js";
import type { Spelt } from "../../../lib/spelt.js";
import { LABELS, type TextSlot } from "../inputs.js";

/** The exact bytes of a message, basename or nonce. Mistyped text is misuse, and gets no verdict. */
export function bytesOf(slot: TextSlot, value: Spelt): Promise<Uint8Array> {
  const limit = slot === "basename" ? LIMITS.basename : LIMITS.message;
  return readSpelt(value, slot, limit).catch((error) => {
    const { explanation, hint = "" } = factsOf(error);
    if (value.form === "file" || !explanation) throw error;
    throw Object.assign(new Problem(`${LABELS[slot]}: ${explanation}`, hint), { explanation });
  });
}
