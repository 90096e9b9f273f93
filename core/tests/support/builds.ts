// The build matrix, and building its programs with CMake into folders that later runs reuse.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { ROOT } from "../../../scripts/run.mjs";
import { toolchainEnv } from "../../../scripts/toolchain.mjs";
import { COMPILE_FLAGS, LINK_FLAGS } from "../../../wasm/modules.mjs";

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

const env = toolchainEnv();

/** Runs a program with the pinned toolchain on its path, and rejects unless it succeeds. */
export async function execute(program, args) {
  try {
    return await promisify(execFile)(program, args, { env, maxBuffer: 1 << 26 });
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Suites run in several processes. The lock is a link that names its holder, who may have died. */
async function whileLocked(lock, action) {
  for (;;) {
    try {
      symlinkSync(String(process.pid), lock);
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
    try {
      if (!isRunning(Number(readlinkSync(lock)))) rmSync(lock);
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
    await setTimeout(100);
  }
  try {
    await action();
  } finally {
    rmSync(lock, { force: true });
  }
}

function configureCommand({ compiler, field, multiples, flags, switches }) {
  const options = [
    "-GNinja",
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
  const [program, ...args] = configureCommand(build);
  const compilers = env.PATH.split(delimiter)[0];
  const digest = createHash("sha256").update([ROOT, compilers, ...args].join());
  const folder = join(ROOT, "core/build", `${build.name}-${digest.digest("hex").slice(0, 8)}`);
  mkdirSync(folder, { recursive: true });
  await whileLocked(join(folder, "lock"), async () => {
    if (!existsSync(join(folder, "build.ninja"))) {
      await execute(program, [...args, "-S", join(ROOT, "core"), "-B", folder]);
    }
    await execute("ninja", ["-C", folder, target]);
  });
  return join(folder, "tests", build.compiler === "emcc" ? `${target}.wasm` : target);
}
