/**
 * The first-generation STM32 PKA, at the addresses of an STM32WB55. Where its manual makes no
 * promise the model takes the hardest reading, and input that silicon would silently turn into a
 * wrong result stops the device.
 */

import type { AcceleratorChip, AcceleratorModel } from "../peripheral.js";
import { viewOf, WORD_BYTES, writeInteger } from "./arithmetic.js";
import { PKA_LATENCIES, type PkaLatencies, PkaModes, type PkaRadixBits } from "./pka-modes.js";
import { PKA } from "./registers.js";
import { Sequencer } from "./sequencer.js";

export { PKA_LATENCIES, type PkaLatencies, type PkaRadixBits };

export function createPka(
  chip: AcceleratorChip,
  latencies: Partial<PkaLatencies> = {},
  radixBits: PkaRadixBits = 256,
): AcceleratorModel {
  return new Pka(chip, { ...PKA_LATENCIES, ...latencies }, radixBits);
}

const RAM_WORDS = (PKA.RAM_END - PKA.RAM) / WORD_BYTES;
const MODE_MASK = 0x3f << PKA.CR_MODE_SHIFT;
const FLAGS = PKA.SR_DONE | PKA.SR_RAM_ERROR | PKA.SR_ADDRESS_ERROR;
/** An operation leaves this in every word but those of its result. */
const DEBRIS = 0xdeb2_15ed;

class Pka implements AcceleratorModel {
  readonly windows = [
    { start: PKA.CLOCK_REGISTER, size: WORD_BYTES },
    { start: PKA.BASE, size: PKA.RAM_END },
  ];
  readonly #chip: AcceleratorChip;
  readonly #sequencer: Sequencer;
  readonly #modes: PkaModes;
  /** Indexed like the register map, so the words below PKA.RAM are unused. */
  readonly #memory = new Uint32Array(PKA.RAM_END / WORD_BYTES);
  readonly #view = viewOf(this.#memory);
  #clocks = 0;
  /** After reset the RAM is cleared at one word a cycle, from when the clock first runs. */
  #clearedAt: number | undefined;
  #control = 0;
  #flags = 0;

  constructor(chip: AcceleratorChip, latencies: PkaLatencies, radixBits: PkaRadixBits) {
    this.#chip = chip;
    this.#sequencer = new Sequencer(chip);
    this.#modes = new PkaModes(chip, this.#view, latencies, radixBits);
  }

  operandMemory(): Uint32Array {
    return this.#memory.slice(PKA.RAM / WORD_BYTES);
  }

  read(address: number): number {
    if (address === PKA.CLOCK_REGISTER) return this.#clocks;
    const offset = this.#beginAccess(address);
    if (offset === PKA.SR) return this.#flags | (this.#sequencer.isBusy ? PKA.SR_BUSY : 0);
    if (offset === PKA.CR) return this.#control;
    if (offset < PKA.RAM) this.#chip.fault("the PKA has no readable register here");
    return this.#claimRam() ? this.#view.getUint32(offset, true) : 0;
  }

  write(address: number, value: number): void {
    if (address === PKA.CLOCK_REGISTER) {
      this.#clocks = value;
      if (this.#hasClock()) this.#clearedAt ??= this.#chip.now() + RAM_WORDS;
      return;
    }
    const offset = this.#beginAccess(address);
    if (offset === PKA.CR) this.#writeControl(value);
    else if (offset === PKA.CLRFR) this.#clearFlags(value);
    else if (offset < PKA.RAM) this.#chip.fault("the PKA has no writable register here");
    else if (this.#claimRam()) this.#view.setUint32(offset, value, true);
  }

  #hasClock(): boolean {
    return (this.#clocks & (1 << PKA.CLOCK_BIT)) !== 0;
  }

  #isClearing(): boolean {
    return this.#clearedAt === undefined || this.#chip.now() < this.#clearedAt;
  }

  #beginAccess(address: number): number {
    if (!this.#hasClock()) this.#chip.fault("the PKA's clock is off");
    this.#sequencer.catchUp();
    return address - PKA.BASE;
  }

  /** Whether the processor may use the RAM now. Trying when it may not is an error. */
  #claimRam(): boolean {
    const isTaken = this.#sequencer.isBusy || this.#isClearing();
    if (isTaken) this.#flags |= PKA.SR_RAM_ERROR;
    return !isTaken;
  }

  #clearFlags(flags: number): void {
    if (flags & ~FLAGS) this.#chip.fault("a reserved bit of the PKA's CLRFR is set");
    this.#flags &= ~flags;
  }

  #writeControl(value: number): void {
    if (value & ~(PKA.CR_ENABLE | PKA.CR_START | MODE_MASK)) {
      this.#chip.fault("a reserved bit of the PKA's CR is set");
    }
    const staysEnabled = (this.#control & value & PKA.CR_ENABLE) !== 0;
    if (!staysEnabled) this.#sequencer.abort();
    if (this.#sequencer.isBusy) return;
    this.#control = value & (this.#isClearing() ? MODE_MASK : MODE_MASK | PKA.CR_ENABLE);
    if (value & PKA.CR_START) {
      if (!staysEnabled) this.#chip.fault("the PKA was started before it was enabled");
      this.#start(value >>> PKA.CR_MODE_SHIFT);
    }
  }

  #start(mode: number): void {
    const operation = this.#modes.prepare(mode);
    if (operation === undefined) return;
    this.#memory.fill(DEBRIS, PKA.RAM / WORD_BYTES);
    this.#sequencer.start(operation.name, operation.cycles, () => {
      this.#flags |= PKA.SR_DONE;
      if (this.#chip.isFailing()) {
        this.#flags |= PKA.SR_ADDRESS_ERROR;
        return;
      }
      for (const { offset, words, value } of operation.results) {
        writeInteger(this.#view, offset, words, value);
      }
    });
  }
}
