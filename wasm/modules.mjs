// What goes into each .wasm file, and every compiler flag. Paths are from the repository's root.

import { readFileSync } from "node:fs";

const SHARED_UNITS = [
  "core/src/ca/ca.c",
  "core/src/ca/signed_file.c",
  "core/src/hash/sha2.c",
  "core/src/util/memory.c",
];

const SCHEME_UNITS = {
  "epid-fp256bn": "core/src/fp256bn.c",
  "daa-fp256bn": "core/src/daa_fp256bn.c",
  "epid-bls12-381": "core/src/bls12_381.c",
  "daa-bls12-381": "core/src/daa_bls12_381.c",
};

/** The core's C translation units, as in core/CMakeLists.txt. */
export const CORE_UNITS = [...Object.values(SCHEME_UNITS), ...SHARED_UNITS];

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

export const FP256BN_ONLY = /_tpm_(?!join_response)|_compressed_|_verifier_precomputation/;

/** The namesakes on BLS12-381 of these functions, as its header renames them. */
function onBls12381(symbols) {
  const renamings = read("core/include/anonattest/curve.h").matchAll(/^#define (\w+) (\w+)$/gm);
  const names = new Map([...renamings].map(([, from, to]) => [from, to]));
  return symbols.filter((name) => !FP256BN_ONLY.test(name)).map((name) => names.get(name) ?? name);
}

/** The SDK wipes the whole stack after each call with secrets, so it is no larger than needed. */
function schemeModule([name, unit]) {
  const [scheme] = name.split("-");
  const sources = [unit, ...SHARED_UNITS, `wasm/src/${scheme}.c`, "wasm/src/runtime.c"];
  const symbols = read(`wasm/src/${scheme}.exports`).trim().split("\n");
  return name.endsWith("fp256bn")
    ? [name, { sources, symbols, flags: ["-sSTACK_SIZE=128KB"] }]
    : [name, { sources, symbols: onBls12381(symbols), flags: ["-sSTACK_SIZE=192KB"] }];
}

export const SDK_MODULES = Object.fromEntries(Object.entries(SCHEME_UNITS).map(schemeModule));

/** For packages/bench. The SDK does not ship it. */
function primitivesModule(...curveFlags) {
  return {
    sources: [
      "wasm/src/primitives.c",
      "core/src/hash/sha2.c",
      "core/src/util/memory.c",
      "wasm/src/runtime.c",
    ],
    symbols: read("wasm/src/primitives.exports").trim().split("\n"),
    flags: ["-sSTACK_SIZE=192KB", ...curveFlags],
  };
}

export const MODULES = {
  ...SDK_MODULES,
  "primitives-fp256bn": primitivesModule(),
  "primitives-bls12-381": primitivesModule("-DANONATTEST_BLS12_381"),
};

export const COMPILE_FLAGS = [
  "-std=c11",
  // The hot loops are unrolled and vectorised in the source. Doing so elsewhere only adds bytes.
  "-O2",
  "-fno-vectorize",
  "-mllvm",
  "-inline-threshold=60",
  "-msimd128",
  "-mbulk-memory",
  "-Icore/include",
  "-Icore/src",
  "-DANONATTEST_FIELD_SIMD128",
  "-DANONATTEST_MULTIPLES_TABLES",
  "-Wall",
];

export const LINK_FLAGS = [
  // No C library, no JavaScript glue and no imports.
  "-nostdlib",
  "-lcompiler_rt",
  "--no-entry",
  "-sSTANDALONE_WASM",
  "-Wl,--stack-first",
  "-sINITIAL_MEMORY=1MB",
  "-sALLOW_MEMORY_GROWTH",
  // The hot kernels are noinline on purpose, and Binaryen does not see that attribute.
  "-sBINARYEN_EXTRA_PASSES=--skip-pass=inlining-optimizing",
  // Binaryen 121 is not the release that this Emscripten expects: see toolchain/binaryen.txt.
  "-Wno-version-check",
];
