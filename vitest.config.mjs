import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Each keeps one core busy for long, and would leave the others idle if it began last. */
const LONG_SUITES = [
  "authority/tests/postgres",
  "authority/tests/sqlite",
  "sdk/tests/endurance",
  "tests/fresh-clone",
  "tests/c-style",
  "tests/rust",
  "core/tests/api",
  "core/tests/constant-time",
  "cli/tests/device-curves",
  "fuzz/libfuzzer",
  "console/life",
  "console/devices",
  "console/groups",
  "console/revocation",
  "console/served",
  "console/verify",
  "simulator/firmware",
  "boards/images",
  "accelerators/faults",
  "accelerators/signing",
  "tests/manifests",
  "tests/packaging",
  "runtimes/browsers",
  "app/power-cuts",
  "cli/tests/device",
  "cli/tests/agent",
  "report/report",
  "runtimes/package-lint",
  "sdk/tests/properties",
];

/** A fresh clone has no timings, and without them Vitest goes by the size of the file. */
class LongSuitesFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONG_SUITES.some((name) => moduleId.includes(`/${name}.`));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

// Node parses every certificate at start-up if this is set, which triples the time that it takes.
// The suites start it a thousand times and only npm needs them, so REGISTRY_ENV puts them back.
if (process.env.NODE_EXTRA_CA_CERTS) {
  process.env.ANONATTEST_REGISTRY_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
  delete process.env.NODE_EXTRA_CA_CERTS;
}

export default defineConfig({
  // The authority is tested from its source, which the build gives this.
  define: { ANONATTEST_VERSION: JSON.stringify("0.0.0-test") },
  test: {
    include: ["{core,wasm,device-sim,packages,web-demo,scripts,tests}/**/*.test.ts"],
    globalSetup: "tests/support/run-folder.mjs",
    // One more than the cores, so that none is idle while a suite waits for a timer or a lock.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongSuitesFirst },
    // Only a guard against a hang: suites compile C and install packages, on machines of any speed.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
