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

/**
 * With those above, each compiler has each field and each strategy under valgrind. The first two
 * are the library's defaults.
 */
const MORE_FOR_VALGRIND = [
  ["gcc", "word32", "compact", "-O3", "VALGRIND"],
  ["clang", "word32", "compact", "-O3", "VALGRIND"],
  ["gcc", "word32", "tables", "-O2", "VALGRIND"],
  ["gcc", "simd128", "tables", "-O2", "VALGRIND"],
  ["clang", "simd128", "compact", "-Os", "VALGRIND"],
];

const hostBuild = ([compiler, field, multiples, flags, ...switches]) => ({
  name: [compiler, field, multiples, ...switches].join("-").toLowerCase(),
  compiler,
  field,
  multiples,
  flags,
  switches,
});

export const BUILDS = MATRIX.map(hostBuild);

const ARM = "-Os -mthumb -mfloat-abi=soft";
const RISCV = "-O2 -march=rv32imac -mabi=ilp32 -mno-relax";
const MIPS = "-Os -march=mips32r2 -msoft-float -fno-pic -mno-abicalls -G0 -nostdlibinc";

/** The device's configuration for another processor. `emulator` is the command that runs it. */
const crossBuild = ([name, compiler, flags, emulator]) => ({
  name,
  compiler,
  field: "word32",
  multiples: "compact",
  flags: `-ffreestanding ${flags}`,
  switches: [],
  emulator: emulator.split(" "),
});

/**
 * The firmware's processors, for which the core has code of their own. QEMU 7.2's user mode cannot
 * start an M-profile processor, so its default one runs the Thumb code.
 */
const FIRMWARE_BUILDS = [
  ["cortex-m4", "arm-none-eabi-gcc", `-mcpu=cortex-m4 ${ARM}`, "qemu-arm"],
  ["cortex-m0plus", "arm-none-eabi-gcc", `-mcpu=cortex-m0plus ${ARM}`, "qemu-arm"],
  ["rv32imac", "riscv64-unknown-elf-gcc", RISCV, "qemu-riscv32"],
].map(crossBuild);

/** Processors that run the portable C. */
const PORTABLE_BUILDS = [
  ["mips32-big-endian", "clang", `--target=mips-linux-gnu ${MIPS}`, "qemu-mips"],
  ["mips32-little-endian", "clang", `--target=mipsel-linux-gnu ${MIPS}`, "qemu-mipsel"],
  ["xtensa-lx106", "xtensa-lx106-elf-gcc", "-Os -mlongcalls", "qemu-xtensa -cpu lx106"],
].map(crossBuild);

export const CROSS_BUILDS = [...FIRMWARE_BUILDS, ...PORTABLE_BUILDS];

/** In the other builds, tables are empty. */
export const hasTables = ({ multiples }) => multiples === "tables";
export const buildsWith = (name, builds = BUILDS) =>
  builds.filter(({ switches }) => switches.includes(name));

const named = (...names) => names.map((name) => BUILDS.find((build) => build.name === name));

/**
 * DAA is a unit of its own on the same arithmetic, so it takes only three of the builds: the shipped
 * flags, sanitizers on the shipped configuration, and valgrind on the firmware's.
 */
export const DAA_BUILDS = named(
  "emcc-simd128-tables",
  "clang-simd128-tables-checked",
  "gcc-word32-compact-valgrind-sha256_only",
).map((build) => ({ ...build, probe: "daa_probe" }));

const isNative = ({ compiler }) => compiler !== "emcc";

/** Where each curve's probe runs, on the host and on devices; EPID's C tests; and all of DAA. */
export const FP256BN_BUILDS = {
  host: BUILDS,
  devices: FIRMWARE_BUILDS,
  api: buildsWith("CHECKED"),
  valgrind: buildsWith("VALGRIND"),
  daa: DAA_BUILDS,
};

/** The same build folders hold this curve's programs, under a prefix. */
const onBls12381 = (builds) => builds.map((build) => ({ ...build, prefix: "bls12_381_" }));

/** Its arithmetic costs about three times as much, so all its C tests take only DAA's builds. */
export const BLS12_381_BUILDS = {
  host: onBls12381([...named("emcc-simd128-tables"), ...buildsWith("CHECKED")]),
  devices: onBls12381(FIRMWARE_BUILDS.filter(({ name }) => name.startsWith("cortex"))), // the assembly
  api: onBls12381(DAA_BUILDS.filter(isNative)),
  valgrind: onBls12381(buildsWith("VALGRIND", DAA_BUILDS)),
  daa: onBls12381(DAA_BUILDS.filter(isNative)),
};

/** The builds of both curves for one kind of C test. */
export const onBothCurves = (kind) =>
  [...FP256BN_BUILDS[kind], ...BLS12_381_BUILDS[kind]].filter(isNative);

/** What `npm run secrecy` runs for each scheme. */
export const EVERY_VALGRIND_BUILD = [
  ...buildsWith("VALGRIND"),
  ...MORE_FOR_VALGRIND.map(hostBuild),
].flatMap((build) => [build, ...onBls12381([build])]);

const CROSS_OPTIONS = [
  "-DCMAKE_SYSTEM_NAME=Generic",
  "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
];

function configureCommand({ compiler, field, multiples, flags, switches, emulator }) {
  const options = [
    "-DCMAKE_BUILD_TYPE=None",
    `-DCMAKE_C_FLAGS=${flags} -Werror`,
    `-DANONATTEST_FIELD=${field}`,
    `-DANONATTEST_MULTIPLES=${multiples}`,
    ...["BUILD_TESTS", ...switches].map((name) => `-DANONATTEST_${name}=ON`),
    ...(emulator ? CROSS_OPTIONS : []),
  ];
  return compiler === "emcc"
    ? ["emcmake", "cmake", ...options, `-DCMAKE_EXE_LINKER_FLAGS=${LINK_FLAGS.join(" ")}`]
    : ["cmake", ...options, `-DCMAKE_C_COMPILER=${compiler}`];
}

/** Brings a program of core/tests/CMakeLists.txt up to date, and returns its path. */
export async function buildProgram(build, program) {
  const target = (build.prefix ?? "") + program;
  const configure = [...configureCommand(build), "-S", join(ROOT, "core")];
  const folder = await buildTarget(join(ROOT, "core/build", build.name), configure, target);
  return join(folder, "tests", build.compiler === "emcc" ? `${target}.wasm` : target);
}
