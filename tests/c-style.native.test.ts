import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { beforeAll, describe, test } from "vitest";
import { buildFirmware, REAL_BOARDS } from "../device-sim/scripts/firmware.mjs";
import { QEMU_BOARDS } from "../device-sim/scripts/qemu.mjs";
import { MODEL_FLAGS } from "../device-sim/tests/support/boards.ts";
import { ROOT } from "../scripts/run.mjs";
import { toolchainEnv } from "../scripts/toolchain.mjs";
import { COMPILE_FLAGS, CORE_UNITS } from "../wasm/modules.mjs";
import { scratchFolder, succeed } from "./support/processes.ts";
import { checksOf, filesMatching } from "./support/sources.ts";

const options = { cwd: ROOT, env: toolchainEnv() };

const unlessPassed = checksOf("*.c", "*.h", "*.cmake", "*CMakeLists.txt", "*.clang-tidy");

const tidy = (args, { dependsOn = args } = {}) =>
  unlessPassed(dependsOn, () => succeed("clang-tidy", args, options));

test("all C is formatted", () => {
  succeed("clang-format", ["--dry-run", "--Werror", ...filesMatching("*.c", "*.h")], options);
});

test("clang-tidy finds nothing in wasm/", () => {
  // Emscripten makes its sysroot on first use.
  succeed("emcc", ["-fsyntax-only", "wasm/src/runtime.c"], options);
  const sysroot = join(succeed("em-config", ["CACHE"], options).trim(), "sysroot");
  const compiler = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, ...COMPILE_FLAGS];
  return tidy(["--warnings-as-errors=*", ...filesMatching("wasm/*.c"), "--", ...compiler]);
});

// Between them, these builds compile every line of the core.
test.each([
  "-DANONATTEST_FIELD_SIMD128 -DANONATTEST_MULTIPLES_TABLES -DANONATTEST_CHECKED",
  "-DANONATTEST_GT_TWO_TABLES -DANONATTEST_SPECIAL_REDUCTION -DANONATTEST_SHA256_ONLY",
  "-DANONATTEST_CHECKED",
])("clang-tidy finds nothing in the core with %s", (switches) => {
  const compiler = ["-std=c11", "-Icore/include", "-Icore/src", ...switches.split(" ")];
  return tidy([...CORE_UNITS, "--", ...compiler]);
});

test.each([
  ["cortex-m0plus", "ENGINE"],
  ["cortex-m4", "PKA"],
])("clang-tidy finds nothing in the core for %s with the %s driver", (cpu, accelerator) => {
  const compiler = [
    ...["--target=arm-none-eabi", `-mcpu=${cpu}`, "-ffreestanding", "-std=c11"],
    ...[
      "-Icore/include",
      "-Icore/src",
      "-DANONATTEST_ASSEMBLY",
      `-DANONATTEST_ACCELERATOR_${accelerator}`,
    ],
  ];
  return tidy(["core/src/fp256bn.c", "--", ...compiler]);
});

describe("clang-tidy finds nothing in the C tests and benchmarks", () => {
  // probe.c includes the other parts of the probe.
  const units = filesMatching(
    "core/tests/*.c",
    "tests/*.c",
    ":!core/tests/bare",
    ":!tests/fuzz",
  ).filter((path) => !path.includes("/probe/") || /\/(probe|main)\.c$/.test(path));
  const compiler = [
    ...["-std=gnu11", "-Icore/include", "-Icore/src", "-Icore/tests/harness", '-DVECTORS=""'],
    ...["-DANONATTEST_FIELD_SIMD128", "-DANONATTEST_CHECKED", "-idirafter/usr/include"],
  ];
  const isOwn = (path) => path.includes("/bls12_381/");

  test("on FP256BN", () => {
    return tidy([...units.filter((path) => !isOwn(path)), "--", ...compiler]);
  });

  test("where BLS12-381 has lines of its own", () => {
    const others = ["core/tests/probe/probe.c", "core/tests/harness/fixtures.c"];
    return tidy([...units.filter(isOwn), ...others, "--", ...compiler, "-DANONATTEST_BLS12_381"]);
  });

  test("in the fuzzers", () => {
    const folders = [
      "tests/fuzz/native",
      "device-sim/firmware/app",
      "device-sim/firmware/boards/native",
    ];
    const firmware = ["HAS_EPID=1", "HAS_DAA=1", "HAS_DAA_SIGNER=1", "REQUEST_BYTES=2688"];
    return tidy([
      ...["--header-filter=tests/fuzz/", ...filesMatching("tests/fuzz/*.c"), "--", ...compiler],
      ...folders.map((folder) => `-I${folder}`),
      ...firmware.map((setting) => `-DFIRMWARE_${setting}`),
    ]);
  });
});

describe("clang-tidy finds nothing in device-sim", () => {
  /** One for each file that a board compiles, and one more if it has a branch for RISC-V. */
  const compilations = new Map();
  const crossCompiled = () => new Set(Array.from(compilations.values(), ({ file }) => file));

  beforeAll(async () => {
    for (const board of [...Object.values(QEMU_BOARDS), ...REAL_BOARDS]) {
      const folder = dirname(await buildFirmware(board, { target: "firmware_board" }));
      for (const entry of JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"))) {
        if (!/^device-sim\/.*\.c$/.test(relative(ROOT, entry.file))) continue;
        const isForRiscv = entry.command.includes("-march=rv32");
        // Clang lacks these options of GCC, and takes the compiler's name to mean RV64.
        const shared = entry.command.replace(/ -(misa-spec=|fno-)\S+/g, "");
        const command = isForRiscv ? `${shared} --target=riscv32-unknown-elf` : shared;
        const key = [
          entry.file,
          isForRiscv && readFileSync(entry.file, "utf8").includes("__riscv"),
        ].join();
        if (!compilations.has(key)) compilations.set(key, { ...entry, command });
      }
    }
  });

  test("in the firmware, as CMake compiles it for its board", () => {
    const folder = scratchFolder();
    writeFileSync(
      join(folder, "compile_commands.json"),
      JSON.stringify([...compilations.values()]),
    );
    // GCC, which builds it, has attributes that Clang lacks.
    const args = ["--extra-arg=-Wno-unknown-attributes", ...crossCompiled()];
    const commands = Array.from(compilations.values(), ({ command }) => command);
    return tidy(["-p", folder, ...args], { dependsOn: [args, commands] });
  });

  test("in the rest, which runs on the host", () => {
    const units = filesMatching("device-sim/*.c").filter(
      (path) => !crossCompiled().has(join(ROOT, path)),
    );
    return tidy([...units, "--", ...MODEL_FLAGS, "-Icore/src"]);
  });
});

test("clang-tidy finds nothing in the probe for other processors", () => {
  const compiler = ["--target=mips-linux-gnu", "-nostdlibinc", "-ffreestanding", "-std=gnu11"];
  const units = filesMatching("core/tests/bare/*.c");
  return tidy([...units, "--", ...compiler, "-Icore/include", "-Icore/src"]);
});
