import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The authority is tested from its source, which the build gives this.
  define: { ANONATTEST_VERSION: JSON.stringify("0.0.0-test") },
  test: {
    include: ["{core,wasm,device-sim,packages,scripts,tests}/**/*.test.ts"],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: availableParallelism(),
    // Only a guard against a hang: suites compile C and install packages, on machines of any speed.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
