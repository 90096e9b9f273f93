import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { toolchainEnv } from "../scripts/toolchain.mjs";
import { codeBlocks } from "./support/markdown.ts";
import { scratchFolder, spawn, succeed } from "./support/processes.ts";
import { vectorPath } from "./support/vectors.ts";

test("the example of docs/c-library.md builds and verifies as written", () => {
  const block = (language) => codeBlocks("docs/c-library.md", language)[0];
  const options = { cwd: scratchFolder(), env: toolchainEnv() };
  for (const name of ["core", "tests"]) symlinkSync(join(ROOT, name), join(options.cwd, name));
  writeFileSync(join(options.cwd, "verify.c"), block("c"));
  expect(succeed("sh", ["-ec", block("sh")], options)).toMatch(/\nvalid\n$/);

  const forged = ["ca.bin", "sha256/group.bin", "sigs/c-tampered.bin", "msg/text.bin"];
  const { exit, stdout } = spawn("./verify", forged.map(vectorPath), options);
  expect([exit, stdout]).toEqual([1, "refused\n"]);
});
