import type { AcceleratorChip } from "../peripheral.js";

/** Runs one operation at a time, and holds its effect back until its latency has passed. */
export class Sequencer {
  readonly #chip: AcceleratorChip;
  #endsAt = 0;
  #finish: (() => void) | undefined;

  constructor(chip: AcceleratorChip) {
    this.#chip = chip;
  }

  get isBusy(): boolean {
    return this.#finish !== undefined;
  }

  start(operation: string, cycles: number, finish: () => void): void {
    this.#chip.record(operation, cycles);
    this.#endsAt = this.#chip.now() + cycles;
    this.#finish = finish;
  }

  /** A model calls this before each access. */
  catchUp(): void {
    const finish = this.#finish;
    if (finish === undefined || this.#chip.now() < this.#endsAt || this.#chip.isHung()) return;
    this.#finish = undefined;
    finish();
  }

  abort(): void {
    this.#finish = undefined;
  }
}
