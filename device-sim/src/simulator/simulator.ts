import { Turns } from "../turns.js";
import { Board } from "./board.js";
import { badInput, closed, powerLost } from "./errors.js";
import { Machine } from "./machine.js";
import { Meter } from "./meter.js";
import { checkBytes, checkFault, type Setup } from "./options.js";
import { CYCLES_PER_MS } from "./pico.js";
import type { Simulator } from "./types.js";

/** The event loop gets a turn after this many cycles. */
const SLICE_CYCLES = 1_000_000;
/** Output is handed over at this size, even if more keeps coming. */
const BATCH_BYTES = 4096;

/** A timer would do, but browsers delay timers, by up to a minute in a hidden tab. */
function yieldToEventLoop(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/**
 * Runs until the device waits, fails, has been silent for too long, or pauses after speaking.
 * Going on after its last byte lets a command's counters include its tidying up.
 */
async function runForOutput(machine: Machine, board: Board, patienceMs: number): Promise<void> {
  const { output } = machine.uart;
  const deadline = board.elapsed + Math.ceil(patienceMs * CYCLES_PER_MS);
  for (;;) {
    const before = output.length;
    machine.run(before > 0 ? SLICE_CYCLES : Math.min(SLICE_CYCLES, deadline - board.elapsed));
    if (machine.failure || machine.isWaiting || output.length >= BATCH_BYTES) return;
    if (output.length === before && (before > 0 || board.elapsed >= deadline)) return;
    await yieldToEventLoop();
  }
}

/** A simulator in this thread. */
export function startSimulator(setup: Setup): Simulator {
  const board = new Board(setup);
  let machine = new Machine(board);
  let isClosed = false;
  let savedChanges = 0;
  /** So that no byte overtakes the saving of flash. */
  const turns = new Turns();

  async function saveFlash(): Promise<void> {
    const { changes } = board.nor;
    if (changes === savedChanges) return;
    try {
      await setup.saveFlash?.(board.copyStorage());
      savedChanges = changes;
    } catch (error) {
      machine.stop(powerLost());
      throw error;
    }
  }

  function checkOpen(): void {
    if (isClosed) throw closed();
  }

  return {
    async send(bytes) {
      checkOpen();
      checkBytes("what is sent", bytes);
      if (machine.failure) throw machine.failure;
      machine.uart.feed(new Uint8Array(bytes));
    },

    async receive(patienceMs) {
      checkOpen();
      if (!(patienceMs >= 0)) throw badInput("patienceMs must be a number, 0 or more");
      const running = machine;
      return turns.take(async () => {
        await runForOutput(running, board, patienceMs);
        const bytes = Uint8Array.from(running.uart.output.splice(0));
        await saveFlash();
        if (bytes.length === 0 && running.failure) throw running.failure;
        return bytes;
      });
    },

    async restart() {
      checkOpen();
      machine.stop(powerLost());
      machine = new Machine(board);
      await turns.take(saveFlash);
    },

    async close() {
      isClosed = true;
      machine.stop(closed());
      await turns.take(saveFlash);
      board.nor.bytes.fill(0);
    },

    async inject(fault) {
      checkOpen();
      checkFault(fault, setup);
      board.inject(fault);
    },

    async repair() {
      checkOpen();
      board.repair();
    },

    async resetCounters() {
      checkOpen();
      board.meter = new Meter();
    },

    async readCounters() {
      checkOpen();
      return board.meter.read();
    },

    async readFlash() {
      checkOpen();
      return board.copyStorage();
    },

    async readAcceleratorMemory() {
      checkOpen();
      return machine.accelerator?.operandMemory().slice() ?? new Uint32Array();
    },
  };
}
