import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{core,wasm,device-sim,packages,scripts,tests}/**/*.test.ts"],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: availableParallelism(),
    // Only a guard against a hang: suites compile C and install packages, on machines of any speed.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
