/** What `eta run` prints: a trace as it goes, then the state in which the run stopped. */

import type { Curve, ProcessorState, Stop, TraceEntry } from "@anonattest/eta";
import { hexOf } from "../formats/eta-program.js";
import { type Fact, factLines } from "../terminal/printing.js";

export interface Outcome {
  stop: Stop;
  state: ProcessorState;
  words: number;
  /** Of the next instruction, where there is a source. */
  line: number | undefined;
  /** What bank G holds at the halt, where the inputs were points. */
  match: "pairing" | "ronan" | "neither" | undefined;
}

export interface Report {
  start: string;
  entry(entry: TraceEntry): string;
  end(outcome: Outcome): string;
}

const MATCHES = {
  pairing: "the library's pairing e(p, q)",
  ronan: "the library's value of Ronan's variant, in its own basis",
  neither: "neither of the library's pairings",
};

function registersOf({ field }: Curve, { banks, fs, gs, r, multiplier }: ProcessorState): Fact[] {
  const inBanks = Object.entries(banks).flatMap(([bank, values]) =>
    values.map((value, index): [string, bigint] => [`${bank}[${index}]`, value]),
  );
  const all = Object.entries({ Fs: fs, Gs: gs, product: multiplier.product });
  const elements = [...inBanks, ...all].map(([name, value]): Fact => [name, field.toHex(value)]);
  return [...elements, ["R", r.toString(16)]];
}

export function textReport(curve: Curve, hasTrace: boolean, hasAllRegisters: boolean): Report {
  return {
    start: hasTrace ? "  cycle  addr  word  mult  instruction\n" : "",
    entry({ cycle, address, word, instruction, multiplierCycles, writes }) {
      const place = `${String(cycle).padStart(7)}  ${String(address).padStart(4)}  ${hexOf(word)}`;
      const effects = writes.map(
        ({ register, value }) => `${register}=${curve.field.toHex(value)}`,
      );
      const busy = String(multiplierCycles || "").padStart(4);
      return `${[place, busy, instruction, ...effects].join("  ")}\n`;
    },
    end({ stop, state, words, line, match }) {
      const { cycles, multiplierCycles, multiplier } = state;
      const inside = <T>(value: T) => (stop === "halted" && !hasAllRegisters ? undefined : value);
      const share = ((100 * multiplierCycles) / (cycles || 1)).toFixed(1);
      const facts = factLines([
        ["address", inside(line ? `${state.address} (line ${line})` : state.address)],
        ["cycles", cycles],
        ["words", words],
        ["multiplications", state.multiplications],
        ["multiplier at work", `${multiplierCycles} cycles (${share}%)`],
        ["multiplier busy for", inside(multiplier.busyFor)],
        ["loop counter", inside(state.loopCounter)],
        ["bank G holds", match && MATCHES[match]],
        ...registersOf(curve, state).filter(([name]) => name.startsWith("G[") || inside(name)),
      ]);
      return [stop, ...facts, ""].join("\n");
    },
  };
}

/** One object, which begins with the trace so that none of that is kept in memory. */
export function jsonReport(curve: Curve, hasTrace: boolean): Report {
  const inHex = (key: string, value: unknown) => {
    if (typeof value !== "bigint") return value;
    return key === "r" ? value.toString(16) : curve.field.toHex(value);
  };
  return {
    start: hasTrace ? '{"trace":[' : "",
    entry: (entry) => `${entry.cycle === 0 ? "" : ","}${JSON.stringify(entry, inHex)}`,
    end({ stop, state, ...rest }) {
      const report = { ...state, status: stop, m: curve.m, b: curve.b, ...rest };
      const json = JSON.stringify(report, inHex);
      return `${hasTrace ? `],${json.slice(1)}` : json}\n`;
    },
  };
}
