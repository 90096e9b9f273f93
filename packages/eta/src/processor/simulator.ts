import { Curve } from "../curve.js";
import { Encoding } from "../encoding.js";
import { EtaError } from "../errors.js";
import { checkOptions, wrongType } from "../inputs.js";
import { call, wasm } from "../wasm.js";
import { checkInteger, checkWords, LIMITS } from "./limits.js";
import { Owned } from "./ownership.js";
import type {
  Fault,
  FaultKind,
  ProcessorOptions,
  ProcessorState,
  RegisterName,
  RunOptions,
  Stop,
  TraceEntry,
  Words,
} from "./types.js";

/** In the module's order, in which the bank of Fs and Gs follows. */
const BANKS = ["F", "G", "H", "I", "V", "W"] as const;
const SINGLES = BANKS.length;

/** A `For` in the last word skips to here. */
const LAST_ADDRESS = LIMITS.words + 1;

const R_ENCODING = new Encoding(LIMITS.rBits);

function nameOf(bank: number, index: number): RegisterName {
  if (bank === SINGLES) return index === 0 ? "Fs" : "Gs";
  return `${BANKS[bank]}[${index}]` as RegisterName;
}

function checkBreakpoints(breakpoints: Iterable<number>): Set<number> {
  if (typeof breakpoints?.[Symbol.iterator] !== "function") {
    throw wrongType("breakpoints", "an array or a set of addresses", breakpoints);
  }
  return new Set(Array.from(breakpoints, (at) => checkInteger(at, "breakpoint", 0, LAST_ADDRESS)));
}

function encodeR(r: unknown): Uint8Array {
  if (typeof r !== "bigint") throw wrongType("r", "a bigint", r);
  if (BigInt.asUintN(LIMITS.rBits, r) === r) return R_ENCODING.encode({ r });
  const fault = r < 0n ? "is negative" : `has more than ${LIMITS.rBits} bits`;
  throw new EtaError("out-of-range", `r: it ${fault}`, `give 0 to 2^${LIMITS.rBits} - 1`);
}

/** A processor with its program. `createProcessor` makes it. */
export class Processor {
  readonly #encoding: Encoding;
  readonly #owned: Owned<wasm.Processor>;

  /** @internal */
  constructor(encoding: Encoding, core: wasm.Processor) {
    this.#encoding = encoding;
    this.#owned = new Owned("processor", core);
  }

  get #core(): wasm.Processor {
    return this.#owned.core;
  }

  /** Runs one instruction. It gives undefined once the processor halts or faults. */
  step(): TraceEntry | undefined {
    const step = this.#core.step();
    if (!step) return undefined;
    const [cycle = 0, cycles = 0, address = 0, word = 0, multiplierCycles = 0, bank = 0, mask = 0] =
      step;
    const values = this.#core.bank(bank);
    const writes = [0, 1, 2, 3]
      .filter((index) => (mask >> index) & 1)
      .map((i) => ({ register: nameOf(bank, i), value: this.#encoding.decode(values, i) }));
    const instruction = wasm.disassemble(word);
    return { cycle, cycles, address, word, instruction, multiplierCycles, writes };
  }

  /**
   * Runs to the halt, a fault, a breakpoint or the end of the steps. `trace` is called between
   * instructions, so it may use this processor, and after it throws the run can go on.
   */
  run(options: RunOptions = {}): Stop {
    checkOptions(options, "run", ["breakpoints", "maxSteps", "trace"]);
    const { breakpoints = [], maxSteps = Number.POSITIVE_INFINITY, trace } = options;
    const addresses = checkBreakpoints(breakpoints);
    const isUnbounded = maxSteps === Number.POSITIVE_INFINITY;
    if (!isUnbounded) checkInteger(maxSteps, "maxSteps", 0, Number.MAX_SAFE_INTEGER);
    if (trace !== undefined && typeof trace !== "function") {
      throw wrongType("trace", "a function", trace);
    }
    const isAtBreakpoint = trace
      ? this.#runTraced(addresses, maxSteps, trace)
      : this.#core.run(Uint16Array.from(addresses), Math.min(maxSteps, LIMITS.maxCycles));
    if (isAtBreakpoint) return "breakpoint";
    const status = this.#core.status();
    return status === "ready" ? "steps" : (status as Stop);
  }

  #runTraced(addresses: Set<number>, maxSteps: number, trace: (entry: TraceEntry) => void) {
    for (let steps = 0; steps < maxSteps; steps++) {
      const entry = this.step();
      if (!entry) break;
      trace(entry);
      if (addresses.has(this.#core.address())) return true;
    }
    return false;
  }

  /** A copy of all that it holds. */
  state(): ProcessorState {
    const [core, encoding] = [this.#core, this.#encoding];
    const [cycles = 0, loopCounter = 0, multiplications = 0, multiplierCycles = 0, busyFor = 0] =
      core.counts();
    const address = core.address();
    const [kind, message = "", hint = ""] = core.fault()?.split("\n") ?? [];
    const fault: Fault = { kind: kind as FaultKind, address, cycle: cycles, message, hint };
    const bank = (index: number) => encoding.decodeFour(core.bank(index));
    const [fs, gs] = bank(SINGLES);
    const [multiplier, r] = [core.multiplier(), core.r()];
    const latched = (index: number) => encoding.decode(multiplier, index);
    return {
      status: core.status() as ProcessorState["status"],
      fault: kind ? fault : undefined,
      address,
      cycles,
      multiplications,
      multiplierCycles,
      loopCounter,
      r: r.length > 0 ? R_ENCODING.decode(r) : 0n,
      banks: { F: bank(0), G: bank(1), H: bank(2), I: bank(3), V: bank(4), W: bank(5) },
      fs,
      gs,
      multiplier: { busyFor, operands: [latched(0), latched(1)], product: latched(2) },
    };
  }

  /** Frees its memory now, rather than when it is collected as garbage. */
  dispose(): void {
    this.#owned.dispose();
  }
}

/**
 * A processor at address 0. It is not constant time, and does not wipe its registers.
 *
 * @example
 * const processor = createProcessor(curve, words, { inputs: [p.x, p.y, q.x, q.y] });
 * if (processor.run() === "halted") console.log(processor.state().banks.G);
 */
export function createProcessor(
  curve: Curve,
  words: Words,
  options: ProcessorOptions = {},
): Processor {
  const { core, encoding } = Curve.check(curve);
  checkOptions(options, "createProcessor", ["inputs", "r", "cycleLimit"]);
  const { inputs = [0n, 0n, 0n, 0n], r = curve.r, cycleLimit = LIMITS.defaultCycles } = options;
  const limit = checkInteger(cycleLimit, "cycleLimit", 0, LIMITS.maxCycles);
  const [program, bankF] = [checkWords(words), encoding.encodeFour(inputs, "inputs")];
  const loaded = call(() => new wasm.Processor(core, program, bankF, encodeR(r), limit));
  return new Processor(encoding, loaded);
}
