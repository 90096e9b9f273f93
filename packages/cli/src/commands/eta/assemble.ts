import { extname } from "node:path";
import type { CommandDefinition } from "../../command.js";
import { Failure } from "../../failure.js";
import { FileArgument, STANDARD_STREAM } from "../../inputs.js";
import { choiceOption, fileOption, jsonOption } from "../../options.js";
import { isStandardOutput, writeOutput } from "../../outputs.js";
import { printLines } from "../../verdicts.js";
import { WARNING } from "./library.js";
import {
  type Loaded,
  loadProgram,
  type ProgramFlags,
  programOperand,
  programOptions,
} from "./program.js";
import { encodeBinary, FORMATS, type Format, hexOf, textHeader } from "./program-format.js";

interface Flags extends ProgramFlags {
  format?: Format;
  out?: FileArgument;
  json?: boolean;
}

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

function render(format: Format, loaded: Loaded): string | Uint8Array {
  if (format === "binary") return encodeBinary(loaded.program.words, loaded.curve);
  return [textHeader(format, loaded.curve), ...LINES_OF[format](loaded), ""].join("\n");
}

const FORMAT_BY_EXTENSION: Record<string, Format> = {
  ".hex": "hex",
  ".mem": "hex",
  ".bin": "binary",
  ".asm": "disassembly",
};

export const assemble: CommandDefinition<Flags> = {
  name: "assemble",
  summary: "assemble or disassemble a program for the pairing processor",
  operand: programOperand,
  options: [
    ...programOptions(),
    choiceOption("--format <name>", FORMATS.join(", "), FORMATS),
    fileOption("--out <file>", "where to write it (default: standard output)"),
    jsonOption(),
  ],
  help: `
${WARNING}

The default is hex for a file named .hex or .mem, binary for .bin, disassembly
for .asm, and otherwise a listing. Hex is laid out for Verilog's $readmemh.

Example:
  anonattest eta assemble --program ronan --out ronan.hex
  anonattest eta assemble ronan.hex --format disassembly`,

  async run(flags, inputs, [path]) {
    const { out = new FileArgument("--out", STANDARD_STREAM), json } = flags;
    const { format = FORMAT_BY_EXTENSION[extname(out.path).toLowerCase()] ?? "listing" } = flags;
    const isPrinted = isStandardOutput(out);
    if (json && isPrinted && (flags.format || flags.out)) {
      const hint = "name a file with --out, or leave out --json";
      throw new Failure("usage", "--json and the program would both go to standard output", hint);
    }
    const loaded = await loadProgram(flags, inputs, path);
    const { eta, curve, program } = loaded;
    const output = render(format, loaded);
    if (!isPrinted || typeof output !== "string") {
      await writeOutput(out, "etaProgram", Buffer.from(output), inputs);
    } else if (!json) {
      process.stdout.write(output);
    }
    if (json) {
      const instructions = eta.disassemble(curve, program.words);
      printLines([JSON.stringify({ m: curve.m, b: curve.b, ...program, instructions })]);
    }
    return 0;
  },
};
