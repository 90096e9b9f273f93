import type { Board } from "./board.js";
import type { Bus } from "./bus.js";
import { hex, powerLost, SimulatorError, Violation } from "./errors.js";
import { type AcceleratorModel, RAM_START } from "./peripheral.js";
import { BOOT_STAGE_BYTES } from "./pico.js";
import type { Uart } from "./uart.js";
import { wire } from "./wiring.js";

/** RAM does not come up clear, and firmware must not rely on it. */
const RAM_AT_POWER_ON = 0xa5;
/** A loop that takes longer is doing more than wait. */
const LONGEST_SPIN_CYCLES = 16;

/** Abandons the instruction at which the firmware is found to be waiting. */
const WAITING = new Error("the firmware is waiting for input");

/** The chip from one power-on to the next power cut or fault. */
export class Machine {
  readonly uart: Uart;
  readonly accelerator: AcceleratorModel | undefined;
  /** Why it has stopped for good. */
  failure: Error | undefined;
  readonly #board: Board;
  readonly #bus: Bus;
  readonly #stackTop: number;
  #isSpinning = false;
  #lastIdlePoll = { pc: 0, traffic: 0, cycle: -Infinity, instruction: 0 };
  #instructionsBefore = 0;

  // These three and the core's cycles count within one run, so that they stay small integers.
  #instructions = 0;
  #cycleLimit = 0;
  #lowestSp = 0;

  /** Starts as the boot ROM does: with the boot stage copied to the end of RAM. */
  constructor(board: Board) {
    this.#board = board;
    const { bus, uart, accelerator } = wire(board, {
      skip: (cycles) => this.#skip(cycles),
      onIdlePoll: () => this.#onIdlePoll(),
    });
    this.#bus = bus;
    this.uart = uart;
    this.accelerator = accelerator;

    const { core, sram } = bus;
    const { bytes } = board.nor;
    const bootStage = sram.length - BOOT_STAGE_BYTES;
    sram.fill(RAM_AT_POWER_ON).set(bytes.subarray(0, BOOT_STAGE_BYTES), bootStage);
    core.PC = RAM_START + bootStage;
    core.SP = RAM_START + bootStage;
    this.#stackTop = new DataView(bytes.buffer).getUint32(BOOT_STAGE_BYTES, true);
  }

  get isWaiting(): boolean {
    return this.#isSpinning && !this.uart.hasInput;
  }

  /** Runs for `cycles`, below 2^30, unless it comes to wait for input or to fail. */
  run(cycles: number): void {
    if (this.failure || this.isWaiting) return;
    const board = this.#board;
    const { core } = this.#bus;
    this.#isSpinning = false;
    this.#cycleLimit = Math.min(cycles, board.powerFailsAt - board.elapsed) | 0;
    const failure = this.#execute();

    const { meter } = board;
    board.elapsed += core.cycles;
    meter.cycles += core.cycles;
    meter.instructions += this.#instructions;
    meter.stackBytes = Math.max(meter.stackBytes, this.#stackTop - this.#lowestSp);
    this.#instructionsBefore += this.#instructions;
    this.#instructions = 0;
    core.cycles = 0;

    if (failure) this.stop(failure);
    else if (board.elapsed >= board.powerFailsAt) this.stop(powerLost());
  }

  /** Removes the power. */
  stop(failure: Error): void {
    if (this.failure) return;
    this.failure = failure;
    this.#board.losePower();
    this.uart.dropInput();
    this.#bus.sram.fill(0);
    this.#bus.core.registers.fill(0);
  }

  #execute(): Error | undefined {
    const { core } = this.#bus;
    let pc = 0;
    let lowestSp = core.SP;
    try {
      while (core.cycles < this.#cycleLimit) {
        pc = core.PC;
        core.executeInstruction();
        this.#instructions++;
        if (core.SP < lowestSp) lowestSp = core.SP;
      }
    } catch (error) {
      if (error !== WAITING) return describe(error as Error, pc >>> 0);
      core.PC = pc;
    } finally {
      this.#lowestSp = lowestSp;
    }
    return undefined;
  }

  #now(): number {
    return this.#board.elapsed + this.#bus.core.cycles;
  }

  /**
   * The same instruction finding no input twice in quick succession is a wait. The turn of the
   * loop between the two is taken back, so counts do not depend on when input arrives.
   */
  #onIdlePoll(): void {
    const { core } = this.#bus;
    const last = this.#lastIdlePoll;
    const poll = {
      pc: core.PC,
      traffic: this.uart.traffic,
      cycle: this.#now(),
      instruction: this.#instructionsBefore + this.#instructions,
    };
    const isRepeated = poll.pc === last.pc && poll.traffic === last.traffic;
    if (!isRepeated || poll.cycle - last.cycle > LONGEST_SPIN_CYCLES) {
      this.#lastIdlePoll = poll;
      return;
    }
    core.cycles -= (poll.cycle - last.cycle) | 0;
    this.#instructions -= (poll.instruction - last.instruction) | 0;
    this.#isSpinning = true;
    throw WAITING;
  }

  /** Also brings the end of the run forward to a power cut that has just been scheduled. */
  #skip(cycles: number): void {
    const { core } = this.#bus;
    const untilCut = this.#board.powerFailsAt - this.#now();
    core.cycles += Math.max(0, Math.min(cycles, untilCut)) | 0;
    this.#cycleLimit = Math.min(this.#cycleLimit, core.cycles + untilCut) | 0;
  }
}

function describe(error: Error, pc: number): Error {
  if (!(error instanceof Violation)) return error;
  const address = error.address ?? pc;
  const message = `the firmware faulted: ${error.message} (address ${hex(address)}, PC ${hex(pc)})`;
  return new SimulatorError("fault", message, { pc, address });
}
