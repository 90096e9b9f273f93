import { Wipeable } from "../secret.js";

/** Kept outside the class, so that no property or method leads to the bytes. */
const states = new WeakMap<Presignature, Uint8Array>();

/**
 * The part of one signature that does not depend on the message. Using it twice would reveal the
 * key, so it works once, and cannot be read, stored or copied: a clone is an empty object.
 */
export class Presignature extends Wipeable {
  /** Makes the type nominal. */
  declare private readonly isPresignature: never;

  /** @internal */
  constructor(state: Uint8Array) {
    super();
    states.set(this, state);
  }

  override wipe(): void {
    states.get(this)?.fill(0);
  }
}

/** @internal The bytes themselves, not a copy. The core refuses them once they are zero. */
export function stateOf(presignature: unknown): Uint8Array {
  const state = states.get(presignature as Presignature);
  if (!state) throw new TypeError("presignature must be the object that member.presign() returned");
  return state;
}
