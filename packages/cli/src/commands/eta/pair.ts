import type { ProgramName } from "@anonattest/eta";
import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { choiceOption } from "../../arguments/options.js";
import { type CurveFlags, curveOptions, loadLibrary, WARNING } from "../../eta/library.js";
import { pointOption, readPoint } from "../../eta/points.js";
import { PROGRAM_NAMES } from "../../eta/program.js";
import { printLines } from "../../terminal/printing.js";

interface Flags extends CurveFlags {
  p: string;
  q: string;
  on?: "library" | ProgramName;
  json?: boolean;
}

const PLACES = ["library", ...PROGRAM_NAMES];
const BASIS = ["1", "u", "v", "uv"];

export const pair: CommandDefinition<Flags> = {
  name: "pair",
  summary: "compute the pairing of two points",
  options: () => [
    pointOption("--p", "the first point").makeOptionMandatory(),
    pointOption("--q", "the second point").makeOptionMandatory(),
    choiceOption(
      "--on <where>",
      "library (default), or a program on the simulated processor: barreto-beuchat or ronan",
      PLACES,
    ),
    ...curveOptions(),
    jsonOption(),
  ],
  help: `
${WARNING}

A point is x and y in big-endian hex, or "generator", or "infinity". It must be
of order r. The pairing is printed as its coefficients of 1, u, v and uv.
Ronan's result is converted, so all three choices print the same value.

Example:
  anonattest eta pair --p generator --q generator --on ronan --json`,
  async run(flags) {
    const library = await loadLibrary(flags);
    const { eta, curve } = library;
    const p = await readPoint(library, "--p", flags.p);
    const q = await readPoint(library, "--q", flags.q);
    const { on = "library" } = flags;
    const run = on === "library" ? undefined : eta.pairOnProcessor(curve, on, p, q);
    const pairing = (run?.pairing ?? curve.pair(p, q)).coefficients.map(curve.field.toHex);
    const rows = BASIS.map((name, i) => `${name.padEnd(7)} ${pairing[i]}`);
    if (run) rows.push(`cycles  ${run.cycles}`);
    printLines(flags.json ? [JSON.stringify({ pairing, cycles: run?.cycles })] : rows);
    return 0;
  },
};
