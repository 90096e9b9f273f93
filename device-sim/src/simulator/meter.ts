import type { FlashOperation } from "./nor.js";
import type { Activity, Counters } from "./types.js";

/** What has happened since the counters were last reset. */
export class Meter {
  cycles = 0;
  instructions = 0;
  stackBytes = 0;
  readonly #accelerator = new Map<string, Activity>();
  readonly #erasesBySector = new Map<number, number>();
  #programs = 0;
  #flashCycles = 0;

  recordAccelerator(operation: string, cycles: number): void {
    const activity = this.#accelerator.get(operation);
    if (activity) {
      activity.operations++;
      activity.busyCycles += cycles;
    } else {
      this.#accelerator.set(operation, { operations: 1, busyCycles: cycles });
    }
  }

  recordFlash({ kind, offset, begins, ends }: FlashOperation): void {
    if (kind === "programPage") this.#programs++;
    else this.#erasesBySector.set(offset, (this.#erasesBySector.get(offset) ?? 0) + 1);
    this.#flashCycles += ends - begins;
  }

  read(): Counters {
    const sum = (terms: number[]) => terms.reduce((total, term) => total + term, 0);
    const activities = [...this.#accelerator.values()];
    const erases = [...this.#erasesBySector.values()];
    return {
      cycles: this.cycles,
      instructions: this.instructions,
      stackBytes: this.stackBytes,
      accelerator: {
        operations: sum(activities.map(({ operations }) => operations)),
        busyCycles: sum(activities.map(({ busyCycles }) => busyCycles)),
        byOperation: structuredClone(Object.fromEntries(this.#accelerator)),
      },
      flash: {
        erases: sum(erases),
        programs: this.#programs,
        worstSectorErases: Math.max(0, ...erases),
        busyCycles: this.#flashCycles,
      },
    };
  }
}
