import { extname } from "node:path";
import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { choiceOption, fileOption } from "../../arguments/options.js";
import { WARNING } from "../../eta/library.js";
import {
  loadProgram,
  type ProgramFlags,
  programOperand,
  programOptions,
} from "../../eta/program.js";
import { render } from "../../eta/rendering.js";
import { Failure } from "../../failure.js";
import { FileArgument, STANDARD_STREAM } from "../../files/argument.js";
import { isStandardOutput, writeOutput } from "../../files/outputs.js";
import { FORMATS, type Format } from "../../formats/eta-program.js";
import { printLines } from "../../terminal/printing.js";

interface Flags extends ProgramFlags {
  format?: Format;
  out?: FileArgument;
  json?: boolean;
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
  options: () => [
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
