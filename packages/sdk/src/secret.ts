/// <reference lib="esnext.disposable" preserve="true" />

import { AnonattestError } from "./errors.js";

/** A copy outside the garbage-collected heap, where small arrays are moved and leave traces. */
export function copyOf(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new ArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** Owns secret bytes, and refuses to hand them out once wiped. */
export class Secret {
  #bytes: Uint8Array | undefined;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get bytes(): Uint8Array {
    if (!this.#bytes) throw new AnonattestError("wiped");
    return this.#bytes;
  }

  wipe(): void {
    this.#bytes?.fill(0);
    this.#bytes = undefined;
  }
}

/** An object that holds a secret. `using` wipes it, in runtimes that have `Symbol.dispose`. */
export abstract class Wipeable {
  /** Overwrites the secret with zeros. The object refuses any later use. */
  abstract wipe(): void;

  declare [Symbol.dispose]: () => void;
}

if (Symbol.dispose) {
  Wipeable.prototype[Symbol.dispose] = function (this: Wipeable) {
    this.wipe();
  };
}
