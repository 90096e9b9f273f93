import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVerifier } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { compilerCache } from "../scripts/cmake.mjs";
import { ROOT } from "../scripts/run.mjs";
import { toolchainEnv } from "../scripts/toolchain.mjs";
import { codeBlocks } from "./support/markdown.ts";
import { scratchFolder, spawn, succeed } from "./support/processes.ts";
import { vectorPath } from "./support/vectors.ts";

function newProject() {
  const cwd = scratchFolder();
  return { cwd, env: { ...toolchainEnv(), CMAKE_C_COMPILER_LAUNCHER: compilerCache(cwd) } };
}

test("the example of docs/c-library.md builds and verifies as written", () => {
  const options = newProject();
  for (const name of ["core", "tests"]) symlinkSync(join(ROOT, name), join(options.cwd, name));
  writeFileSync(join(options.cwd, "verify.c"), codeBlocks("docs/c-library.md", "c")[0]);
  const [onFp256bn, onBls12381] = codeBlocks("docs/c-library.md", "sh");
  expect(succeed("sh", ["-ec", onFp256bn], options)).toMatch(/\nvalid\n$/);
  expect(succeed("sh", ["-ec", onBls12381], options)).toBe("valid\n");

  const forged = ["ca.bin", "sha256/group.bin", "sigs/c-tampered.bin", "msg/text.bin"];
  const { exit, stdout } = spawn("./verify", forged.map(vectorPath), options);
  expect([exit, stdout]).toEqual([1, "refused\n"]);
});

test.each([
  ["-mlittle-endian", true],
  ["-mbig-endian", false],
])("on a Cortex-M0+ with %s, whether the kernels are used is %s", (order, isUsed) => {
  const flags = ["-mcpu=cortex-m0plus", order, "-DANONATTEST_ASSEMBLY", "-Icore/src", "-E"];
  const source = "core/src/field/kernels/assembly.S";
  expect(succeed("arm-none-eabi-gcc", [...flags, source], { cwd: ROOT }).includes("ldrh")).toBe(
    isUsed,
  );
});

const FIRMWARE_MAIN = `
  #include <stdio.h>
  #include <sys/random.h>
  #include "attest.c"
  bool fill_with_entropy(uint8_t *bytes, size_t size) { return getentropy(bytes, size) == 0; }
  void send(void *context, anonattest_bytes piece) { fwrite(piece.data, 1, piece.size, stdout); }
  int main(int argc, char **argv) {
    static uint8_t buffers[4][4096];
    anonattest_bytes files[4];
    for (int i = 0; i < 4; i++) {
      files[i] = (anonattest_bytes){buffers[i], fread(buffers[i], 1, 4096, fopen(argv[i + 1], "rb"))};
    }
    attestation_start(files[0], files[1], files[2], files[3]);
    return anonattest_status_of(attest((anonattest_bytes){(const uint8_t *)"hello", 5}));
  }`;

test("the signer of docs/firmware.md builds and signs as written", async () => {
  const block = (language) => codeBlocks("docs/firmware.md", language)[0];
  const options = newProject();
  const project = "cmake_minimum_required(VERSION 3.20)\nproject(mine C)";
  symlinkSync(ROOT, join(options.cwd, "anonattest"));
  for (const [name, text] of Object.entries({
    "attest.c": block("c"),
    "main.c": FIRMWARE_MAIN,
    "CMakeLists.txt": `${project}\nadd_executable(firmware main.c)\n${block("cmake")}`,
  })) {
    writeFileSync(join(options.cwd, name), text);
  }
  succeed("sh", ["-ec", "cmake -GNinja -B build && cmake --build build"], options);

  const names = ["ca.bin", "sha256/group.bin", "sha256/member.bin", "sha256/sigrl-5.bin"];
  const sign = (files) => spawnSync("build/firmware", files.map(vectorPath), options);
  const [ca, group, , sigRl] = names.map((name) => readFileSync(vectorPath(name)));
  const verifier = await createVerifier({ ca, group, sigRl });
  expect(verifier.verify(sign(names).stdout, "hello").status).toBe("valid");

  const { status, stdout } = sign(names.with(0, "other-ca.bin"));
  expect([status, stdout.length]).toEqual([9, 0]);
});
