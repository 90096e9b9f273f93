/** What the assembler and the simulator take and give. All of it is plain data. */

import type { Four } from "../encoding.js";

export type ProgramName = "barreto-beuchat" | "ronan";

export interface BuiltInProgram {
  readonly title: string;
  /** Its commented assembly. */
  readonly source: string;
  /** What the paper reports of its authors' own program, at m = 1223. */
  readonly paper: { readonly cycles: number; readonly words: number };
}

/** Words of 16 bits, from address 0. */
export type Words = readonly number[] | Uint16Array;

export interface MacroCall {
  readonly name: string;
  readonly line: number;
  readonly column: number;
}

/** An assembled program. The address of a word is its index. */
export interface Program {
  readonly words: readonly number[];
  /** The line of the source, from 1, that holds each word's instruction. It may be in a macro. */
  readonly lines: readonly number[];
  /** For each word, the line outside any macro that led to it. */
  readonly callLines: readonly number[];
  readonly labels: readonly { readonly name: string; readonly address: number }[];
}

export type BankName = "F" | "G" | "H" | "I" | "V" | "W";
export type RegisterName = `${BankName}[${0 | 1 | 2 | 3}]` | "Fs" | "Gs";

export interface ProcessorOptions {
  /** What F[0..3] holds at the start: x1, y1, x2 and y2 for a pairing. The default is zeros. */
  readonly inputs?: Four | undefined;
  /** The register R, whose bits Jz tests from the lowest. The default is the curve's r. */
  readonly r?: bigint | undefined;
  /** The run faults rather than go past this many cycles. The default is `LIMITS.defaultCycles`. */
  readonly cycleLimit?: number | undefined;
}

export interface MultiplierState {
  /** Cycles until LoadMult is allowed and the product is visible: 0 to 8. */
  readonly busyFor: number;
  /** What the last LoadMult latched. */
  readonly operands: readonly [bigint, bigint];
  /** What StoreMult would store now. */
  readonly product: bigint;
}

export type FaultKind =
  "illegal-instruction" | "illegal-operand" | "multiplier-busy" | "past-the-end" | "cycle-limit";

/** A faulting instruction changes nothing, and the processor stays at it. */
export interface Fault {
  readonly kind: FaultKind;
  readonly address: number;
  readonly cycle: number;
  /** The cause, for people, with the address and the cycle. */
  readonly message: string;
  readonly hint: string;
}

export interface ProcessorState {
  readonly status: "ready" | "halted" | "faulted";
  readonly fault: Fault | undefined;
  /** Of the next instruction. */
  readonly address: number;
  readonly cycles: number;
  readonly multiplications: number;
  /** The cycles so far in which the multiplier worked. */
  readonly multiplierCycles: number;
  readonly loopCounter: number;
  readonly r: bigint;
  readonly banks: Readonly<Record<BankName, Four>>;
  readonly fs: bigint;
  readonly gs: bigint;
  readonly multiplier: MultiplierState;
}

/** One instruction that ran. */
export interface TraceEntry {
  /** The cycles before it. */
  readonly cycle: number;
  /** The cycles that it took. */
  readonly cycles: number;
  readonly address: number;
  readonly word: number;
  /** As the disassembler writes it, such as "Addition(G[0], F[0,2])". */
  readonly instruction: string;
  /** How many of its cycles the multiplier worked in. */
  readonly multiplierCycles: number;
  readonly writes: readonly { readonly register: RegisterName; readonly value: bigint }[];
}

export interface RunOptions {
  /** Addresses to stop before. The instruction that the run starts at never stops it. */
  readonly breakpoints?: Iterable<number> | undefined;
  /** Stops after this many instructions. */
  readonly maxSteps?: number | undefined;
  /** Called after each instruction. */
  readonly trace?: ((entry: TraceEntry) => void) | undefined;
}

/** Why a run ended. A fault is no exception: it is in the state. */
export type Stop = "halted" | "faulted" | "breakpoint" | "steps";

/** Gates and multiplexers of two inputs, and registers of one bit. */
export interface Gates {
  readonly xors: number;
  readonly ands: number;
  readonly ors: number;
  readonly multiplexers: number;
  readonly registers: number;
}

export interface GateOptions {
  /** The multiplier as the paper's prose derives it (the default), or as its tables print it. */
  readonly formula?: "derived" | "printed" | undefined;
}

/** The rows of the paper's Table 3, which leaves out program control and the program's memory. */
export interface GateCounts {
  readonly addition: Gates;
  readonly multiplication: Gates;
  readonly squaring: Gates;
  readonly squareRoot: Gates;
  readonly datapath: Gates;
  readonly total: Gates;
  /** The most levels that this field allows. */
  readonly maxLevels: number;
}
