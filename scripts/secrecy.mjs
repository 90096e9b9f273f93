// `npm run secrecy`: valgrind on every build of the core, and the search for secrets in the RAM of
// every image of the simulator. `npm test -- --all` takes a sample of both. Arguments go to Vitest.

import { runPackage, whenMain } from "./run.mjs";
import { setUp } from "./setup.mjs";
import { installSystemPackages } from "./toolchain.mjs";

const SUITES = ["core/tests/constant-time", "device-sim/tests/app/wiping"];

await whenMain(import.meta.url, async () => {
  await setUp();
  installSystemPackages(["gcc", "gcc-arm-none-eabi", "valgrind"]);
  process.env.ANONATTEST_EVERY_BUILD = "1";
  runPackage("vitest/vitest.mjs", ["run", ...SUITES, ...process.argv.slice(2)]);
});
