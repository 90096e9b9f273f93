import type { Verdict } from "../../verdict.js";
import type { Lane, SchemeVerifier, Task } from "./types.js";

/** After this much work, timers, input and painting get a turn. */
const SLICE_MILLISECONDS = 16;

/** Verifies on the calling thread, for where there are no workers. */
export class LocalLane implements Lane {
  room = 1;
  readonly #verifier: SchemeVerifier;
  #millisecondsWorked = 0;

  constructor(verifier: SchemeVerifier) {
    this.#verifier = verifier;
  }

  async verify({ signature, message }: Task): Promise<Verdict> {
    this.room = 0;
    // Always a pause, however short, so that the caller's own code goes on first.
    await this.#pause();
    const start = Date.now();
    try {
      return this.#verifier.verify(signature, message);
    } finally {
      this.#millisecondsWorked += Math.max(Date.now() - start, 0);
      this.room = 1;
    }
  }

  async #pause(): Promise<void> {
    if (this.#millisecondsWorked < SLICE_MILLISECONDS) return;
    this.#millisecondsWorked = 0;
    await new Promise((resolve) => setTimeout(resolve));
  }
}
