// The C core's lines, by Clang's source-based coverage of the tests of its public interface.

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildTarget, execute } from "../../scripts/cmake.mjs";
import { ROOT } from "../../scripts/run.mjs";
import { installPrefix } from "../../scripts/toolchain.mjs";

const SOURCES = join(ROOT, "core/src");
const FLAGS = "-O1 -fprofile-instr-generate -fcoverage-mapping";

const EVERY_PROGRAM = ["", "bls12_381_"].flatMap((curve) =>
  ["api_test", "daa_api_test"].map((program) => curve + program),
);

/** Each back end, strategy and switch that has code of its own. */
const BUILDS = [
  { options: ["FIELD=simd128", "MULTIPLES=tables"], programs: EVERY_PROGRAM },
  { options: ["FIELD=word32", "MULTIPLES=compact", "GT_TWO_TABLES=ON"], programs: EVERY_PROGRAM },
  {
    options: ["FIELD=word32", "MULTIPLES=compact", "SPECIAL_REDUCTION=ON"],
    programs: ["daa_api_test"],
  },
];

function build(options, program) {
  const configure = [
    ...["cmake", "-S", join(ROOT, "core"), "-DCMAKE_BUILD_TYPE=None"],
    ...["-DCMAKE_C_COMPILER=clang", `-DCMAKE_C_FLAGS=${FLAGS}`],
    ...["BUILD_TESTS=ON", ...options].map((option) => `-DANONATTEST_${option}`),
  ];
  // An object names its sources by their paths, so another clone's would not do.
  return buildTarget(join(ROOT, "core/build/coverage"), configure, program, { isCached: false });
}

/** The system's own may be too old for the profiles. */
const pinned = (program) => join(installPrefix("compilers"), "bin", program);

async function traceOf(program) {
  const [raw, profile] = [`${program}.profraw`, `${program}.profdata`];
  await execute("env", [`LLVM_PROFILE_FILE=${raw}`, program]);
  await execute(pinned("llvm-profdata"), ["merge", raw, "-o", profile]);
  const flags = [
    "--format=lcov",
    "--skip-functions",
    "--skip-branches",
    "--instr-profile",
    profile,
  ];
  return (await execute(pinned("llvm-cov"), ["export", program, ...flags, SOURCES])).stdout;
}

async function filesReadIn(folder) {
  const { stdout } = await execute("ninja", ["-C", folder, "-t", "deps"]);
  return stdout.match(/(?<=^ +)\S.*/gm).map((path) => resolve(folder, path));
}

async function measureBuild({ options, programs }) {
  const traces = [];
  let folder;
  for (const program of programs) {
    folder = await build(options, program);
    traces.push(await traceOf(join(folder, "tests", program)));
  }
  return { traces, compiled: await filesReadIn(folder) };
}

/** Traces in LCOV's format, and the files that no build compiles. */
export async function measureCore() {
  const builds = await Promise.all(BUILDS.map(measureBuild));
  const compiled = builds.flatMap((one) => one.compiled);
  const sources = readdirSync(SOURCES, { recursive: true })
    .filter((name) => /\.[chS]$/.test(name))
    .map((name) => join(SOURCES, name));
  return {
    traces: builds.flatMap((one) => one.traces),
    unmeasured: sources.filter((path) => !compiled.includes(path)).sort(),
  };
}
