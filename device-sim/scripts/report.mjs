// Measures the library on each core under QEMU.
//
//   npm run firmware:report                    prints tables
//   npm run firmware:report -- --json          prints one object, with a key for each core
//   npm run firmware:report -- --markdown      prints the tables as the docs hold them
//   npm run firmware:report -- --write-docs    replaces them there, and device-sim/figures.json
//
// --cycles adds the simulator's modelled cycles to any of these.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { installSystemPackages } from "../../scripts/toolchain.mjs";
import { buildFor, CORES } from "./report/board.mjs";
import { measureCycles } from "./report/cycles.mjs";
import { measureDaa } from "./report/daa.mjs";
import { measureGroups } from "./report/groups.mjs";
import { aligned, withTables } from "./report/markdown.mjs";
import { measureOperations } from "./report/operations.mjs";
import { FIGURES_FILE, figuresOf, PAGES } from "./report/published.mjs";
import { measureReductions } from "./report/reductions.mjs";
import { describeBuild, measureSizes } from "./report/sizes.mjs";
import { measureYardsticks } from "./report/yardsticks.mjs";

const PACKAGES = [
  "gcc-arm-none-eabi",
  "gcc-riscv64-unknown-elf",
  "qemu-system-arm",
  "qemu-system-misc",
];

const measureProtocols = async (build, curve) => ({
  ...(await measureOperations(build, curve)),
  ...(await measureDaa(build, curve)),
  ...measureSizes(build, curve),
});

async function measure(core) {
  const build = await buildFor(core, "measure_report");
  return {
    ...(await measureProtocols(build, "fp256bn")),
    "bls12-381": await measureProtocols(build, "bls12-381"),
    operations: {
      fp256bn: await measureGroups(build, "fp256bn"),
      "bls12-381": await measureGroups(build, "bls12-381"),
      ...(await measureYardsticks(build)),
    },
    reductions: await measureReductions(build),
    ...describeBuild(build),
  };
}

function writeDocs(report) {
  for (const [page, tablesOf] of Object.entries(PAGES)) {
    const path = join(ROOT, page);
    writeFileSync(path, withTables(readFileSync(path, "utf8"), tablesOf(report)));
  }
  writeFileSync(join(ROOT, FIGURES_FILE), `${JSON.stringify(figuresOf(report), null, 2)}\n`);
}

const allTables = (report) => Object.values(PAGES).flatMap((tablesOf) => tablesOf(report));

const OUTPUTS = new Map([
  ["", (report) => console.log(allTables(report).map(aligned).join("\n\n"))],
  ["--json", (report) => console.log(JSON.stringify(report, null, 2))],
  ["--markdown", (report) => console.log(allTables(report).join("\n\n"))],
  ["--write-docs", writeDocs],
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
