import { Meter } from "./meter.js";
import { type Noise, seededNoise, systemNoise } from "./noise.js";
import { type FlashOperation, SerialNor } from "./nor.js";
import type { Setup } from "./options.js";
import { STORAGE_OFFSET } from "./pico.js";
import type { InjectedFault } from "./types.js";

/** All that outlasts a power cut. */
export class Board {
  readonly nor: SerialNor;
  readonly noise: Noise;
  readonly fit: Setup["fit"];
  meter = new Meter();
  /** Cycles since the board was made, up to the end of the last run. */
  elapsed = 0;

  isEntropyStuck = false;
  /** The accelerator's operations until each of its faults begins. */
  readonly operationsUntil = { "hung-engine": Infinity, "engine-error": Infinity };
  powerFailsAt = Infinity;
  #flashOperationsToCut = Infinity;

  constructor({ image, flash, flashLatencies, noiseSeed, fit }: Setup) {
    this.nor = new SerialNor(flashLatencies, (operation) => this.#onFlashOperation(operation));
    this.nor.bytes.set(image);
    if (flash) this.nor.bytes.set(flash, STORAGE_OFFSET);
    this.noise = noiseSeed === undefined ? systemNoise() : seededNoise(noiseSeed);
    this.fit = fit;
  }

  copyStorage(): Uint8Array {
    return this.nor.bytes.slice(STORAGE_OFFSET);
  }

  inject(fault: InjectedFault): void {
    if (fault.kind === "stuck-entropy") this.isEntropyStuck = true;
    else if (fault.kind !== "power-cut") this.operationsUntil[fault.kind] = fault.atOperation ?? 0;
    else if ("afterCycles" in fault) this.powerFailsAt = this.elapsed + fault.afterCycles;
    else this.#flashOperationsToCut = fault.atFlashOperation;
  }

  repair(): void {
    this.isEntropyStuck = false;
    this.operationsUntil["hung-engine"] = Infinity;
    this.operationsUntil["engine-error"] = Infinity;
    this.powerFailsAt = Infinity;
    this.#flashOperationsToCut = Infinity;
  }

  losePower(): void {
    this.nor.losePower(Math.min(this.elapsed, this.powerFailsAt), this.noise);
    if (this.powerFailsAt <= this.elapsed) this.powerFailsAt = Infinity;
  }

  onAcceleratorOperation(operation: string, cycles: number): void {
    this.meter.recordAccelerator(operation, cycles);
    this.operationsUntil["hung-engine"]--;
    this.operationsUntil["engine-error"]--;
  }

  #onFlashOperation(operation: FlashOperation): void {
    this.meter.recordFlash(operation);
    if (--this.#flashOperationsToCut !== 0) return;
    const middle = Math.floor((operation.begins + operation.ends) / 2);
    this.powerFailsAt = Math.min(this.powerFailsAt, middle);
  }
}
