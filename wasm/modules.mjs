// What goes into each .wasm file, and every compiler flag. Paths are from the repository's root.

const SHARED_UNITS = [
  "core/src/ca/ca.c",
  "core/src/ca/signed_file.c",
  "core/src/hash/sha2.c",
  "core/src/util/memory.c",
];

/** The core's C translation units, as in core/CMakeLists.txt. */
export const CORE_UNITS = ["core/src/fp256bn.c", "core/src/daa_fp256bn.c", ...SHARED_UNITS];

export const MODULES = {
  "epid-fp256bn": {
    sources: ["core/src/fp256bn.c", ...SHARED_UNITS, "wasm/src/epid.c", "wasm/src/runtime.c"],
    exports: "wasm/src/epid.exports",
  },
  "daa-fp256bn": {
    sources: ["core/src/daa_fp256bn.c", ...SHARED_UNITS, "wasm/src/daa.c", "wasm/src/runtime.c"],
    exports: "wasm/src/daa.exports",
  },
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
  // The SDK wipes the whole stack after each call with secrets, so it is no larger than needed.
  "-sSTACK_SIZE=128KB",
  "-Wl,--stack-first",
  "-sINITIAL_MEMORY=1MB",
  "-sALLOW_MEMORY_GROWTH",
  // The hot kernels are noinline on purpose, and Binaryen does not see that attribute.
  "-sBINARYEN_EXTRA_PASSES=--skip-pass=inlining-optimizing",
  // Binaryen 121 is not the release that this Emscripten expects: see toolchain/binaryen.txt.
  "-Wno-version-check",
];
