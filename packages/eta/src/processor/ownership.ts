/** Objects that live in the module's memory. */

import { EtaError } from "../errors.js";

interface Freeable {
  free(): void;
}

/** @internal Reads it, then frees it. */
export function consume<Core extends Freeable, T>(core: Core, read: (core: Core) => T): T {
  try {
    return read(core);
  } finally {
    core.free();
  }
}

/** @internal One that lasts until it is disposed of, or collected as garbage. */
export class Owned<Core extends Freeable> {
  readonly #name: string;
  #core: Core | undefined;

  constructor(name: string, core: Core) {
    this.#name = name;
    this.#core = core;
  }

  get core(): Core {
    if (this.#core) return this.#core;
    throw new EtaError("disposed", `the ${this.#name} was disposed of`, "create another");
  }

  dispose(): void {
    this.#core?.free();
    this.#core = undefined;
  }
}
