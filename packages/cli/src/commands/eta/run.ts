import { Option } from "commander";
import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { countOption, repeatedOption, textOption } from "../../arguments/options.js";
import { WARNING } from "../../eta/library.js";
import { pointOption } from "../../eta/points.js";
import { loadProgram, programOperand, programOptions } from "../../eta/program.js";
import { jsonReport, textReport } from "../../eta/run-report.js";
import {
  addressOf,
  drive,
  matchOf,
  print,
  type RunFlags,
  readInputs,
  readR,
} from "../../eta/running.js";
import { EXIT_CODES, Failure } from "../../failure.js";

const MAX_COUNT = 2 ** 32 - 1;

export const run: CommandDefinition<RunFlags> = {
  name: "run",
  summary: "run a program on the simulator of the pairing processor",
  operand: programOperand,
  options: () => [
    ...programOptions(),
    pointOption("--p", "the point in F[0,1] (default: generator)"),
    pointOption("--q", "the point in F[2,3] (default: generator)"),
    textOption("--inputs <hex,...>", "instead, up to four elements for bank F").conflicts([
      "p",
      "q",
    ]),
    textOption("--r <hex>", "the register R, for Jz (default: the order r)"),
    countOption(
      "--cycle-limit <n>",
      "fault rather than pass it (default: 1000000)",
      "a number of cycles",
      MAX_COUNT,
    ),
    repeatedOption("--break <place>", "stop before this label or address; repeatable", String),
    countOption("--hit <n>", "stop only the nth time at a breakpoint", "a count", MAX_COUNT, 1),
    countOption("--steps <n>", "stop after this many instructions", "a count", MAX_COUNT),
    new Option("--trace", "print each instruction, with what it wrote"),
    new Option("--registers", "print every register at the halt, not only bank G"),
    jsonOption(),
  ],
  help: `
${WARNING}

It exits 1 at a fault, such as an illegal word or an endless loop, and 8 if the
program does not assemble.

Example:
  anonattest eta run --program barreto-beuchat
  anonattest eta run --program ronan --m 11 --steps 20 --trace`,

  async run(flags, files, [path]) {
    if (flags.hit && !flags.break) {
      throw new Failure("usage", "--hit has no breakpoint to count", "add --break");
    }
    const loaded = await loadProgram(flags, files, path);
    const { eta, curve, name, program } = loaded;
    const { inputs, points } = await readInputs(loaded, flags);
    const r = flags.r === undefined ? undefined : readR(loaded, flags.r);
    const breakpoints = (flags.break ?? []).map((place) => addressOf(loaded, place));
    const { cycleLimit, trace = false, registers = false } = flags;
    const processor = eta.createProcessor(curve, program.words, { inputs, r, cycleLimit });
    const report = flags.json ? jsonReport(curve, trace) : textReport(curve, trace, registers);

    const stop = await drive(processor, breakpoints, flags, report);
    if (!stop) return EXIT_CODES.unfinished;
    const state = processor.state();
    const line = program.lines[state.address];
    const match = stop === "halted" && points ? matchOf(loaded, state.banks.G, points) : undefined;
    await print(report.end({ stop, state, words: program.words.length, line, match }));
    if (!state.fault) return 0;
    const callLine = program.callLines[state.address];
    const call = callLine === line ? "" : `\n  in a macro called at ${name}:${callLine}`;
    const cause = `${line ? `${name}:${line}` : name}: ${state.fault.message}${call}`;
    const flag = state.fault.kind === "cycle-limit" ? " with --cycle-limit" : "";
    throw new Failure("invalid", cause, state.fault.hint + flag);
  },
};
