/** A program in each format of `eta assemble`. */

import { encodeBinary, type Format, hexOf, textHeader } from "../formats/eta-program.js";
import type { Loaded } from "./program.js";

/** The longest instruction, and a space. */
const INSTRUCTION_WIDTH = 35;

function listingLines({ eta, curve, program }: Loaded): string[] {
  const { words, lines, callLines, labels } = program;
  const rows = eta.disassemble(curve, words).map((instruction, address) => {
    const [line, callLine] = [lines[address], callLines[address]];
    const origin = line === callLine ? `; line ${line}` : `; line ${line}, from ${callLine}`;
    const row = `${String(address).padStart(4)}  ${hexOf(words[address] ?? 0)}  `;
    return row + (line ? instruction.padEnd(INSTRUCTION_WIDTH) + origin : instruction);
  });
  const labelsAt = new Map<number, string>();
  for (const { name, address } of labels) {
    labelsAt.set(address, `${labelsAt.get(address) ?? ""}${name}:\n`);
  }
  const end = `; ${words.length} of ${eta.LIMITS.words} words`;
  return [...rows, end].map((row, address) => (labelsAt.get(address) ?? "") + row);
}

/** With a label wherever a jump leads, so that lines can be added to it. */
function disassemblyLines({ eta, curve, program }: Loaded): string[] {
  const targets = new Set<number>();
  const instructions = eta.disassemble(curve, program.words).map((instruction) => {
    const [, jump, target] = /^(Jmp|Jz)\((\d+)\)$/.exec(instruction) ?? [];
    if (!jump || Number(target) >= program.words.length) return instruction;
    targets.add(Number(target));
    return `${jump}(at_${target})`;
  });
  return instructions.map((text, at) => `${targets.has(at) ? `at_${at}:\n` : ""}    ${text}`);
}

const LINES_OF = {
  listing: listingLines,
  hex: ({ program }: Loaded) => program.words.map(hexOf),
  disassembly: disassemblyLines,
};

export function render(format: Format, loaded: Loaded): string | Uint8Array {
  if (format === "binary") return encodeBinary(loaded.program.words, loaded.curve);
  return [textHeader(format, loaded.curve), ...LINES_OF[format](loaded), ""].join("\n");
}
