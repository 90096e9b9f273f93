import { AssemblyError, assemble, type Curve, disassemble } from "@anonattest/eta";
import type { Loaded, Word } from "../model.js";

export function listingOf(curve: Curve, source: string): Pick<Loaded, "words" | "sourceError"> {
  try {
    const program = assemble(curve, source);
    const words = disassemble(curve, program.words).map(
      (instruction, address): Word => ({
        value: program.words[address] as number,
        instruction,
        labels: [],
        line: program.lines[address] as number,
        callLine: program.callLines[address] as number,
      }),
    );
    for (const { name, address } of program.labels) words[address]?.labels.push(name);
    return { words, sourceError: undefined };
  } catch (error) {
    if (!(error instanceof AssemblyError)) throw error;
    const { line, column, explanation, hint, calls } = error;
    return { words: [], sourceError: { line, column, explanation, hint, calls } };
  }
}
