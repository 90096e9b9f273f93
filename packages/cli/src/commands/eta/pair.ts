import type { CommandDefinition } from "../../command.js";
import { jsonOption } from "../../options.js";
import { type CurveFlags, curveOptions, loadLibrary, WARNING } from "./library.js";
import { pointOption, readPoint } from "./points.js";

interface Flags extends CurveFlags {
  p: string;
  q: string;
  json?: boolean;
}

const BASIS = ["1", "u", "v", "uv"];

export const pair: CommandDefinition<Flags> = {
  name: "pair",
  summary: "compute the pairing of two points",
  options: [
    pointOption("--p", "the first point").makeOptionMandatory(),
    pointOption("--q", "the second point").makeOptionMandatory(),
    ...curveOptions(),
    jsonOption(),
  ],
  help: `
${WARNING}

A point is x and y in big-endian hex, or "generator", or "infinity". It must be
of order r. The pairing is printed as its coefficients of 1, u, v and uv.

Example:
  anonattest eta pair --p generator --q generator --json`,
  async run(flags) {
    const library = await loadLibrary(flags);
    const { curve } = library;
    const [p, q] = [readPoint(library, "--p", flags.p), readPoint(library, "--q", flags.q)];
    const pairing = curve.pair(p, q).coefficients.map(curve.field.toHex);
    if (flags.json) console.log(JSON.stringify({ pairing }));
    else for (const [i, name] of BASIS.entries()) console.log(`${name.padEnd(7)} ${pairing[i]}`);
    return 0;
  },
};
