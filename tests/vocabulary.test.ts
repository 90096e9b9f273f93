// Words that several packages state, because they may not import one another.

import * as api from "@anonattest/api";
import * as bench from "@anonattest/bench";
import * as sdk from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { STATUSES } from "../device-sim/src/protocol/constants.ts";
import { EXIT_CODES } from "../packages/cli/src/failure.ts";
import { CURVE_NAMES } from "../packages/sdk/src/curves.ts";

// The tests of the SDK and of the device each hold their words to the C header.
test("the device, the API and the exit codes have the same status words, in one order", () => {
  expect([...api.VerdictStatus.options, "refused"]).toEqual(STATUSES);
  expect(STATUSES.map((status) => EXIT_CODES[status])).toEqual([...STATUSES.keys()]);
});

test("the SDK, the API and the benchmarks call each curve the same", () => {
  expect(api.CURVES).toEqual(sdk.CURVES);
  expect(api.CURVE_NAMES).toEqual(CURVE_NAMES);
  expect(bench.CURVE_NAMES).toEqual(CURVE_NAMES);
});
