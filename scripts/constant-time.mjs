// `npm run constant-time`: both schemes on both curves under valgrind, in every build.
// Other arguments go to Vitest.

import { runPackage, whenMain } from "./run.mjs";
import { setUp } from "./setup.mjs";
import { installNativeTools } from "./toolchain.mjs";

await whenMain(import.meta.url, async () => {
  await setUp();
  await installNativeTools();
  process.env.ANONATTEST_EVERY_BUILD = "1";
  runPackage("vitest/vitest.mjs", ["run", "core/tests/constant-time", ...process.argv.slice(2)]);
});
