import { Curve } from "../curve.js";
import { EtaError } from "../errors.js";
import { wrongType } from "../inputs.js";
import { wasm } from "../wasm.js";
import { checkWords, LIMITS } from "./limits.js";
import { consume } from "./ownership.js";
import type { MacroCall, Program, Words } from "./types.js";

/** Lines of fields, as wasm/eta/src/assembler.rs writes them. */
const rowsOf = (text: string) =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split(" "));

/** A source that is refused. Its code is "assembly". */
export class AssemblyError extends EtaError {
  override readonly name: string = "AssemblyError";
  /** From 1. */
  readonly line: number;
  /** From 1, in Unicode characters. A tab is one. */
  readonly column: number;
  /** The cause without its place. */
  readonly explanation: string;
  /** The macro calls that led there, the innermost first. */
  readonly calls: readonly MacroCall[];

  /** @internal */
  constructor(error: wasm.SourceError) {
    super("assembly", error.message, error.hint);
    this.line = error.line;
    this.column = error.column;
    this.explanation = error.explanation;
    this.calls = rowsOf(error.calls).map(([name = "", line, column]) => ({
      name,
      line: Number(line),
      column: Number(column),
    }));
  }
}

/**
 * The curve gives the source `M`, `A`, `B`, `EPSILON`, `GAMMA` and `DELTA`. The first error is
 * thrown, as an `AssemblyError`.
 *
 * @example
 * assemble(curve, "Addition(G[0], F[0,2])\nend: Jmp(end)").words; // [0x1445, 0x9001]
 */
export function assemble(curve: Curve, source: string): Program {
  const { core } = Curve.check(curve);
  if (typeof source !== "string") throw wrongType("source", "a string", source);
  try {
    // The module's memory never shrinks, and one character too many is enough to be refused.
    return consume(core.assemble(source.slice(0, LIMITS.sourceBytes + 1)), (program) => ({
      words: [...program.words],
      lines: [...program.lines],
      callLines: [...program.call_lines],
      labels: rowsOf(program.labels).map(([name = "", at]) => ({ name, address: Number(at) })),
    }));
  } catch (thrown) {
    if (!(thrown instanceof wasm.SourceError)) throw thrown;
    throw consume(thrown, (error) => new AssemblyError(error));
  }
}

/**
 * For each word, a line that assembles to it again. An illegal word comes out as `.word`. Any curve
 * will do: it shows that the module has loaded.
 *
 * @example
 * disassemble(curve, [0x1445]); // ["Addition(G[0], F[0,2])"]
 */
export function disassemble(curve: Curve, words: Words): string[] {
  Curve.check(curve);
  return Array.from(checkWords(words), (word) => wasm.disassemble(word));
}
