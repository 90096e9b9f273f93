// Measures the library on each core under QEMU.
//
//   npm run firmware:report                    prints tables
//   npm run firmware:report -- --json          prints one object, with a key for each core
//   npm run firmware:report -- --markdown      prints the tables as docs/firmware.md holds them
//   npm run firmware:report -- --write-docs    replaces them there
//
// --cycles adds the simulator's modelled cycles to any of these.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { installSystemPackages } from "../../scripts/toolchain.mjs";
import { buildFor, CORES } from "./report/board.mjs";
import { measureCycles } from "./report/cycles.mjs";
import { measureDaa } from "./report/daa.mjs";
import { measureOperations } from "./report/operations.mjs";
import { measureReductions } from "./report/reductions.mjs";
import { describeBuild, measureSizes } from "./report/sizes.mjs";
import { aligned, tablesOf, withTables } from "./report/tables.mjs";

const PAGE = join(ROOT, "docs/firmware.md");
const PACKAGES = [
  "gcc-arm-none-eabi",
  "gcc-riscv64-unknown-elf",
  "qemu-system-arm",
  "qemu-system-misc",
];

async function measure(core) {
  const build = await buildFor(core, "measure_report");
  return {
    ...(await measureOperations(build)),
    ...(await measureDaa(build)),
    ...measureSizes(build),
    reductions: await measureReductions(build),
    ...describeBuild(build),
  };
}

const printTables = (report) => console.log(tablesOf(report).map(aligned).join("\n\n"));

const OUTPUTS = new Map([
  ["", printTables],
  ["--json", (report) => console.log(JSON.stringify(report, null, 2))],
  ["--markdown", (report) => console.log(tablesOf(report).join("\n\n"))],
  [
    "--write-docs",
    (report) => writeFileSync(PAGE, withTables(readFileSync(PAGE, "utf8"), tablesOf(report))),
  ],
]);

await whenMain(import.meta.url, async () => {
  const flags = process.argv.slice(2);
  const output = flags.filter((flag) => flag !== "--cycles").join(" ");
  if (!OUTPUTS.has(output)) {
    const hint = "pass --json, --markdown or --write-docs, with or without --cycles";
    throw new ScriptError(`cannot use "${output}"\nhint: ${hint}`);
  }
  installSystemPackages(PACKAGES);
  const figures = await Promise.all(CORES.map(measure));
  const report = Object.fromEntries(CORES.map((core, index) => [core, figures[index]]));
  if (flags.includes("--cycles"))
    report["cortex-m0plus"].modelledSignCycles = await measureCycles();
  OUTPUTS.get(output)(report);
});
