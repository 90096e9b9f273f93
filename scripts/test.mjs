// `npm test`: the suites that need only Node. Other arguments go to Vitest.
// `npm test -- --all`: also installs the native tools, lints, type-checks and runs every suite.

import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT, runPackage, whenMain } from "./run.mjs";
import { setUp } from "./setup.mjs";
import { installNativeTools } from "./toolchain.mjs";

const NATIVE_SUFFIX = ".native.test.ts";

function nativeSuites(folder = ROOT) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return nativeSuites(path);
    return entry.name.endsWith(NATIVE_SUFFIX) ? [relative(ROOT, path)] : [];
  });
}

await whenMain(import.meta.url, async () => {
  const args = process.argv.slice(2);
  const vitest = ["run", ...args.filter((arg) => arg !== "--all")];
  await setUp();
  if (args.includes("--all")) {
    await installNativeTools();
    runPackage("@biomejs/biome/bin/biome", ["check", "--error-on-warnings"]);
    const packages = readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}`);
    for (const project of [...packages, "device-sim", "web-demo", "tests/rsa-daa"]) {
      runPackage("typescript/bin/tsc", ["--project", project, "--noEmit"]);
    }
  } else {
    console.log("Left out, because they need native tools (npm test -- --all runs them):");
    for (const suite of nativeSuites()) console.log(`  ${suite}`);
    vitest.push("--exclude", `**/*${NATIVE_SUFFIX}`);
  }
  runPackage("vitest/vitest.mjs", vitest);
});
