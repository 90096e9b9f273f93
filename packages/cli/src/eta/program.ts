/** The program that a command works on: a source, its words, or one that is built in. */

import { existsSync } from "node:fs";
import { fromSavedText } from "@anonattest/api/basics";
import type { Program, ProgramName } from "@anonattest/eta";
import type { Option } from "commander";
import type { Operand } from "../arguments/command.js";
import { choiceOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import { FileArgument, STANDARD_STREAM } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { decodeBinary, decodeText, isBinary, type ProgramFile } from "../formats/eta-program.js";
import { showPath } from "../terminal/escaping.js";
import { type CurveFlags, curveOptions, type Library, loadLibrary } from "./library.js";

export const PROGRAM_NAMES: readonly ProgramName[] = ["barreto-beuchat", "ronan"];

/** The largest source, as UTF-16 with a BOM. */
const MAX_FILE_BYTES = 2 * 2 ** 20 + 2;

export interface ProgramFlags extends CurveFlags {
  program?: ProgramName;
}

export const programOperand: Operand = {
  name: "[file]",
  description: "assembly, hex words or a binary program",
};

export const programOptions = (): Option[] => [
  choiceOption(
    "--program <name>",
    `instead of a file: ${PROGRAM_NAMES.join(" or ")}`,
    PROGRAM_NAMES,
  ),
  ...curveOptions(),
];

export interface Loaded extends Library {
  /** Of its file, as errors show it. */
  name: string;
  /** Words that were read as such have no lines and no labels. */
  program: Program;
}

function readFile(path: string, name: string, inputs: Inputs): ProgramFile {
  if (PROGRAM_NAMES.some((builtIn) => builtIn === path) && !existsSync(path)) {
    const hint = `for the built-in program, give --program ${path}`;
    throw new Failure("unreadable", `there is no file ${path}`, hint);
  }
  const contents = inputs.readExact("program", new FileArgument("", path), () => MAX_FILE_BYTES);
  if (isBinary(contents)) return decodeBinary(contents, name);
  return decodeText(fromSavedText(contents), name);
}

/** The file's curve if it names one, which the flags must not contradict. */
function curveOf(flags: CurveFlags, name: string, file: ProgramFile | undefined): CurveFlags {
  if (!file?.target) return flags;
  const { m, b } = file.target;
  if ((flags.m ?? m) === m && (flags.b ?? b) === b) return file.target;
  const hint = "leave out --m and --b, or assemble its source for the other curve";
  throw new Failure("usage", `${name} was assembled for m = ${m}, b = ${b}`, hint);
}

function assemble({ eta, curve }: Library, name: string, source: string): Program {
  try {
    return eta.assemble(curve, source);
  } catch (error) {
    if (!(error instanceof eta.AssemblyError)) throw error;
    const at = ({ line, column }: { line: number; column: number }) => `${name}:${line}:${column}`;
    const calls = error.calls.map((call) => `  in ${call.name}, called at ${at(call)}`);
    // A runaway recursion has many calls, of which only the ends tell anything.
    if (calls.length > 5) calls.splice(3, calls.length - 4, "  ...");
    const cause = [`${at(error)}: ${error.explanation}`, ...calls].join("\n");
    throw new Failure("malformed", cause, error.hint);
  }
}

function nameOf(path: string | undefined, builtIn: ProgramName | undefined): string {
  if (path === undefined && builtIn) return `${builtIn}.asm`;
  if (path !== undefined && !builtIn) return path === STANDARD_STREAM ? "stdin" : showPath(path);
  const cause = builtIn ? "both a file and --program are given" : "no program is given";
  throw new Failure("usage", cause, `name a file, or give --program ${PROGRAM_NAMES.join(" or ")}`);
}

export async function loadProgram(
  flags: ProgramFlags,
  inputs: Inputs,
  path: string | undefined,
): Promise<Loaded> {
  const name = nameOf(path, flags.program);
  const file = path === undefined ? undefined : readFile(path, name, inputs);
  const library = await loadLibrary(curveOf(flags, name, file));
  const given = file ?? library.eta.PROGRAMS[flags.program as ProgramName];
  const program =
    "source" in given
      ? assemble(library, name, given.source)
      : { words: given.words, lines: [], callLines: [], labels: [] };
  const [count, most] = [program.words.length, library.eta.LIMITS.words];
  if (count === 0 || count > most) {
    const hint = `a program has 1 to ${most} words, and ends as in \`end: Jmp(end)\``;
    throw new Failure("malformed", `${name}: it has ${count || "no"} words`, hint);
  }
  return { ...library, name, program };
}
