import { existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { blsPath } from "./curves.ts";
import { scratchFolder, succeed } from "./processes.ts";
import { vectorPath } from "./vectors.ts";

/** Packs a folder of the checkout, once for all the suites of a run, and returns the tarball's path. */
export function pack(folder) {
  const cwd = join(ROOT, folder);
  const tarball = join(inject("runFolder"), `package-${folder.replace(/\W/g, "-")}.tgz`);
  if (!existsSync(tarball)) {
    const destination = scratchFolder();
    succeed("npm", ["pack", "--pack-destination", destination], { cwd });
    // Another suite sees the whole file or none.
    renameSync(join(destination, readdirSync(destination)[0]), tarball);
  }
  return tarball;
}

/** A user's project, outside the checkout, in which the given packages are installed. */
export function projectWith(...specifiers) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), '{ "private": true }');
  succeed("npm", ["install", "--no-audit", ...specifiers], { cwd });
  return cwd;
}

/** Verifies a signature by Intel's signer, and one on BLS12-381, through both `import` and `require`. */
export function expectWorkingSdk(cwd, specifier) {
  const files = ["sha256/group.bin", "sigs/sha256-plain-random-base.bin", "msg/text.bin"];
  const blsFiles = ["group.bin", "sig-plain.bin", "message.bin"].map((name) =>
    blsPath("epid", name),
  );
  const use = `
    const [group, signature, message] = process.argv.slice(2).map((path) => fs.readFileSync(path));
    createVerifier({ group }).then((v) => console.log(v.verify(signature, message).status));`;
  const scripts = {
    "use.mjs": `import fs from "node:fs"; import { createVerifier } from "${specifier}";`,
    "use.cjs": `const fs = require("node:fs"); const { createVerifier } = require("${specifier}");`,
  };
  for (const [name, imports] of Object.entries(scripts)) {
    writeFileSync(join(cwd, name), imports + use);
    for (const paths of [files.map(vectorPath), blsFiles]) {
      expect(succeed(process.execPath, [name, ...paths], { cwd })).toBe("valid\n");
    }
  }
}

export function expectWorkingDemo(cwd) {
  const output = succeed(join(cwd, "node_modules/.bin/anonattest"), ["demo"], { cwd });
  expect(output).toMatch(/thermostat +valid.*\n +camera +revoked-key.*\n +doorbell +refuses/);
}
