import { fileURLToPath } from "node:url";
import { run as runProgram } from "../../../scripts/run.mjs";
import { comparison, Stopwatch } from "../timing.mjs";

const SAMPLES = 15;
const SCRIPT = fileURLToPath(new URL("../first-verdict.mjs", import.meta.url));

export const title =
  "From loading the package to its first verdict, in new processes (fastest sample)";

export function run() {
  return ["import", "require"].map((loader) => {
    const watch = new Stopwatch();
    for (let sample = 0; sample < SAMPLES; sample++) {
      for (const contender of ["ours", "mcl"]) {
        const output = runProgram(process.execPath, [SCRIPT, contender, loader], {
          stdio: ["ignore", "pipe", "inherit"],
        });
        watch.record(contender, Number(output));
      }
    }
    return comparison(`with ${loader}`, watch.fastest.ours, watch.fastest.mcl);
  });
}
