import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isOnPath, run as runProgram } from "../../../scripts/run.mjs";
import { CORE_UNITS } from "../../../wasm/modules.mjs";
import { formatTime, Stopwatch } from "../timing.mjs";

const TURNS = 5;
const SOURCES = ["tests/bench/core-options.c", ...CORE_UNITS];
const BUILDS = {
  default: [],
  "two-table GT": ["-DANONATTEST_GT_TWO_TABLES"],
  "special reduction": ["-DANONATTEST_SPECIAL_REDUCTION"],
};

export const title = "Options of the native word32 and compact build, gcc -O2 (fastest sample)";

function measure(folder) {
  const names = Object.keys(BUILDS);
  for (const name of names) {
    const flags = ["-std=c11", "-O2", "-Icore/include", "-Icore/src", ...BUILDS[name]];
    runProgram("gcc", [...flags, ...SOURCES, "-o", join(folder, name)]);
  }
  const watch = new Stopwatch();
  for (let turn = 0; turn < TURNS; turn++) {
    for (const name of names) {
      const figures = JSON.parse(runProgram(join(folder, name), [], { stdio: "pipe" }));
      for (const [figure, value] of Object.entries(figures))
        watch.record(`${name} ${figure}`, value);
    }
  }
  const { fastest } = watch;
  const time = (name, operation) => {
    const ratio = fastest[`${name} ${operation}`] / fastest[`default ${operation}`];
    return `${formatTime(fastest[`${name} ${operation}`])} (${ratio.toFixed(2)})`;
  };
  return names.map((name) => ({
    build: name,
    sign: time(name, "sign"),
    verify: time(name, "verify"),
    "sign stack": fastest[`${name} signStack`],
    "verify stack": fastest[`${name} verifyStack`],
    "group bytes": fastest[`${name} group`],
    "member bytes": fastest[`${name} member`],
  }));
}

export function run() {
  if (!isOnPath("gcc")) return [{ "left out": "this section needs gcc" }];
  const folder = mkdtempSync(join(tmpdir(), "anonattest-bench-"));
  try {
    return measure(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
