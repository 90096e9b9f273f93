// The build matrix, and building its programs with CMake into folders that later runs reuse.

import { join } from "node:path";
import { buildTarget } from "../../../scripts/cmake.mjs";
import { ROOT } from "../../../scripts/run.mjs";
import { COMPILE_FLAGS, LINK_FLAGS } from "../../../wasm/modules.mjs";

export { execute } from "../../../scripts/cmake.mjs";

const SANITIZERS = "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all";
const SHIPPED_FLAGS = COMPILE_FLAGS.filter((flag) => !/^-[ID]/.test(flag)).join(" ");

const MATRIX = [
  ["emcc", "simd128", "tables", SHIPPED_FLAGS],
  ["clang", "simd128", "tables", `-O1 ${SANITIZERS}`, "CHECKED"],
  ["gcc", "word32", "compact", `-O2 ${SANITIZERS}`, "CHECKED", "GT_TWO_TABLES"],
  ["gcc", "simd128", "compact", "-O2", "VALGRIND", "GT_TWO_TABLES"],
  ["clang", "word32", "tables", "-O3", "VALGRIND", "SPECIAL_REDUCTION"],
  ["gcc", "word32", "compact", "-Os", "VALGRIND", "SHA256_ONLY"],
  ["clang", "simd128", "tables", "-O3", "VALGRIND"],
];

export const BUILDS = MATRIX.map(([compiler, field, multiples, flags, ...switches]) => ({
  name: [compiler, field, multiples, ...switches].join("-").toLowerCase(),
  compiler,
  field,
  multiples,
  flags,
  switches,
}));

/** In the other builds, tables are empty. */
export const hasTables = ({ multiples }) => multiples === "tables";
export const buildsWith = (name) => BUILDS.filter(({ switches }) => switches.includes(name));

function configureCommand({ compiler, field, multiples, flags, switches }) {
  const options = [
    "-DCMAKE_BUILD_TYPE=None",
    `-DCMAKE_C_FLAGS=${flags} -Werror`,
    `-DANONATTEST_FIELD=${field}`,
    `-DANONATTEST_MULTIPLES=${multiples}`,
    ...["BUILD_TESTS", ...switches].map((name) => `-DANONATTEST_${name}=ON`),
  ];
  return compiler === "emcc"
    ? ["emcmake", "cmake", ...options, `-DCMAKE_EXE_LINKER_FLAGS=${LINK_FLAGS.join(" ")}`]
    : ["cmake", ...options, `-DCMAKE_C_COMPILER=${compiler}`];
}

/** Brings a program of core/tests/CMakeLists.txt up to date, and returns its path. */
export async function buildProgram(build, target) {
  const configure = [...configureCommand(build), "-S", join(ROOT, "core")];
  const folder = await buildTarget(join(ROOT, "core/build", build.name), configure, target);
  return join(folder, "tests", build.compiler === "emcc" ? `${target}.wasm` : target);
}
