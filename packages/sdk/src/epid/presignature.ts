import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { explainCurves } from "../files/mismatch.js";
import { Wipeable } from "../secret.js";

/** Kept outside the class, so that no property or method leads to the bytes. */
const states = new WeakMap<Presignature, { bytes: Uint8Array; curve: Curve }>();

/**
 * The part of one signature that does not depend on the message. Using it twice would reveal the
 * key, so it works once, and cannot be read, stored or copied: a clone is an empty object.
 */
export class Presignature extends Wipeable {
  /** Makes the type nominal. */
  declare private readonly isPresignature: never;

  /** @internal */
  constructor(bytes: Uint8Array, curve: Curve) {
    super();
    states.set(this, { bytes, curve });
  }

  override wipe(): void {
    states.get(this)?.bytes.fill(0);
  }
}

/** @internal The bytes themselves, not a copy. The core refuses them once they are zero. */
export function stateOf(presignature: unknown, curve: Curve): Uint8Array {
  const state = states.get(presignature as Presignature);
  if (!state) throw new TypeError("presignature must be the object that member.presign() returned");
  if (state.curve === curve) return state.bytes;
  // It has another size, so the core must not see it.
  const { explanation } = explainCurves("the presignature is", state.curve, curve);
  throw new AnonattestError("presignature-mismatch", { input: "presignature", explanation });
}
