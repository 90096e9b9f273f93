import type { Curve } from "../curves.js";
import type { Link } from "../link.js";
import type { EngineLatencies } from "./accelerators/engine.js";
import type { PkaLatencies, PkaRadixBits } from "./accelerators/pka.js";
import type { FlashLatencies } from "./nor.js";

export type Accelerator = "none" | "engine" | "pka";

/** Cycles for each operation, by its name. What is left out keeps its default. */
export interface Latencies {
  engine?: Partial<EngineLatencies>;
  pka?: Partial<PkaLatencies>;
  flash?: Partial<FlashLatencies>;
}

export interface SimulatorOptions {
  /** The model on the bus, and so the committed image that runs. The default is "none". */
  accelerator?: Accelerator;
  /**
   * The committed image's curve. The default is that of the firmware that wrote `flash`, or else
   * "fp256bn". No accelerator serves "bls12-381".
   */
  curve?: Curve | undefined;
  /** Another Pico image to run, as the bytes of flash from its start. */
  image?: Uint8Array;
  latencies?: Latencies;
  /** The PKA's Montgomery radix, which its manual leaves open, as a power of 2. The default is 256. */
  pkaRadixBits?: PkaRadixBits;
  /** The firmware's storage, as `saveFlash` or `readFlash` gave it. The default is erased flash. */
  flash?: Uint8Array;
  /**
   * Given a copy of the storage, key included, whenever that has changed. Nothing that the device
   * sends after a change is delivered until this has finished; if it fails, the device loses power.
   */
  saveFlash?: (flash: Uint8Array) => void | Promise<void>;
  /**
   * For tests only: makes the noise repeat, in place of the system's secure generator. Two runs
   * from the same seed and flash use the same nonces, which reveals the key.
   */
  noiseSeed?: number;
}

export interface Activity {
  operations: number;
  busyCycles: number;
}

/** All cycles are modelled ones. Waiting for input counts for nothing. */
export interface Counters {
  cycles: number;
  instructions: number;
  /** The greatest depth of the stack. */
  stackBytes: number;
  accelerator: Activity & { byOperation: Record<string, Activity> };
  flash: {
    erases: number;
    programs: number;
    /** The erases of the sector that had the most. */
    worstSectorErases: number;
    busyCycles: number;
  };
}

export type InjectedFault =
  /** After this many more cycles. It tears a flash operation that is under way. */
  | { kind: "power-cut"; afterCycles: number }
  /** In the middle of an erase or a program: 1 is the next. */
  | { kind: "power-cut"; atFlashOperation: number }
  /** The ring oscillator's bit stops changing. */
  | { kind: "stuck-entropy" }
  /**
   * The accelerator, of either kind, finishes nothing, or reports an error for everything. That
   * begins at once, or with an operation: 1 is the next.
   */
  | { kind: "hung-engine" | "engine-error"; atOperation?: number };

/**
 * A simulated Pico at the other end of a link. It runs only while a `receive` is pending. After a
 * fault or a power cut, `send` and `receive` reject with a `SimulatorError` until `restart`.
 */
export interface Simulator extends Link {
  /** What has happened since `resetCounters`. It also answers in the middle of a command. */
  readCounters(): Promise<Counters>;
  resetCounters(): Promise<void>;
  readFlash(): Promise<Uint8Array>;
  /** What the accelerator holds, to check that it has been wiped. Empty without one. */
  readAcceleratorMemory(): Promise<Uint32Array>;
  /** A power cut happens once. The other faults last until `repair`, through restarts too. */
  inject(fault: InjectedFault): Promise<void>;
  /** Withdraws every injected fault. */
  repair(): Promise<void>;
  /** Cuts the power if it is on, and turns it on again. Only flash survives. */
  restart(): Promise<void>;
}
