import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { toolchainEnv } from "../scripts/toolchain.mjs";
import { COMPILE_FLAGS } from "../wasm/modules.mjs";
import { succeed } from "./support/processes.ts";

const options = { cwd: ROOT, env: toolchainEnv() };

function filesMatching(...patterns) {
  const listing = ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...patterns];
  const files = succeed("git", listing, options)
    .split("\n")
    .filter((path) => path && existsSync(join(ROOT, path)));
  expect(files).not.toEqual([]);
  return files;
}

test("all C is formatted", () => {
  succeed("clang-format", ["--dry-run", "--Werror", ...filesMatching("*.c", "*.h")], options);
});

test("clang-tidy finds nothing in wasm/", () => {
  // Emscripten makes its sysroot on first use.
  succeed("emcc", ["-fsyntax-only", "wasm/src/runtime.c"], options);
  const sysroot = join(succeed("em-config", ["CACHE"], options).trim(), "sysroot");
  const compiler = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, ...COMPILE_FLAGS];
  succeed(
    "clang-tidy",
    ["--warnings-as-errors=*", ...filesMatching("wasm/*.c"), "--", ...compiler],
    options,
  );
});

// Between them, these builds compile every line of the core.
test.each([
  "-DANONATTEST_FIELD_SIMD128 -DANONATTEST_MULTIPLES_TABLES -DANONATTEST_CHECKED",
  "-DANONATTEST_GT_TWO_TABLES -DANONATTEST_SPECIAL_REDUCTION -DANONATTEST_SHA256_ONLY",
  "-DANONATTEST_CHECKED",
])("clang-tidy finds nothing in the core with %s", (switches) => {
  const units = ["fp256bn.c", "ca/ca.c", "ca/signed_file.c", "hash/sha2.c", "util/memory.c"];
  const compiler = ["-std=c11", "-Icore/include", "-Icore/src", ...switches.split(" ")];
  succeed("clang-tidy", [...units.map((unit) => `core/src/${unit}`), "--", ...compiler], options);
});

test("clang-tidy finds nothing in the C tests and benchmarks", () => {
  // probe.c includes the other parts of the probe.
  const units = filesMatching("core/tests/*.c", "tests/*.c", ":!core/tests/bare").filter(
    (path) => !path.includes("/probe/") || /\/(probe|main)\.c$/.test(path),
  );
  const compiler = [
    ...["-std=gnu11", "-Icore/include", "-Icore/src", "-Icore/tests/harness", '-DVECTORS=""'],
    ...["-DANONATTEST_FIELD_SIMD128", "-DANONATTEST_CHECKED", "-idirafter/usr/include"],
  ];
  succeed("clang-tidy", [...units, "--", ...compiler], options);
});
