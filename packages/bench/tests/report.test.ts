import { expect, test } from "vitest";
import { exportCsv, exportJson } from "../src/export.ts";
import {
  affordableSigRls,
  chartsOf,
  doubtAbout,
  formatAllowance,
  formatSpread,
  formatTime,
  parseDelay,
  ratingOf,
  scaled,
} from "../src/index.ts";
import { measured } from "./support.ts";

const ENTRY = { listLength: 24, maxEntries: 131_071 };
const RESULTS = [
  measured("sign", 2),
  measured("verify", 4),
  measured("sig-rl-prove", 0.5, ENTRY),
  measured("sig-rl-check", 0.25, ENTRY),
  measured("sign", 1 / 3, { curve: "bls12-381" }),
  { section: "platform", operation: "sha-1", name: "SHA-1", status: "skipped", reason: "absent" },
];

test("a limit belongs to the better rating, and an entry is rated as a thousand", () => {
  expect([10, 10.01, 250, 250.01].map((time) => ratingOf(measured("sign", time)))).toEqual([
    ...["real-time", "interactive", "interactive", "background"],
  ]);
  expect(ratingOf(measured("entry", 0.3, ENTRY))).toBe("background");
});

test.each([
  [1000, "1,900 entries", "3,900 entries"],
  [4.5, "5 entries", "2 entries"],
  [2.5, "1 entry", "too slow even with none"],
  [2, "0 entries", "too slow even with none"],
  [60_000, "110,000 entries", "131,071 entries (the most allowed)"],
])("within %f ms, a SigRL has %s to sign, and %s to verify", (delayMs, ...expected) => {
  const [{ sign, verify }, ...otherCurves] = affordableSigRls(RESULTS, delayMs);
  expect([sign, verify].map(formatAllowance)).toEqual(expected);
  expect(otherCurves).toEqual([]);
});

test("a delay needs its unit, and may be typed in any usual way", () => {
  const typed = ["1100ms", " 1.1 s\r\n", "1.1S", "\uFEFF1100\u00A0MS", "１１００ｍｓ", "01.10s"];
  expect(typed.map(parseDelay)).toEqual(typed.map(() => 1100));
  expect([".5s", "1ms", "3600s"].map(parseDelay)).toEqual([500, 1, 3_600_000]);
  const refused = [
    "",
    "250",
    "s",
    "1,500 ms",
    "-1s",
    "0s",
    "0.5ms",
    "3601s",
    "1e3ms",
    "1m",
    "1 2s",
  ];
  expect(refused.map(parseDelay)).toEqual(refused.map(() => undefined));
});

test("times have three digits, and bars stay on their scale", () => {
  expect([0.012_345, 0.999_9, 12, 999.9, 61_234].map(formatTime).join()).toBe(
    "12.3 µs,1 ms,12 ms,1 s,61.2 s",
  );
  expect([0, 0.001, 1, 1000, 1e6].map(scaled)).toEqual([0, 0, 0.5, 1, 1]);
  const spread = { lowerQuartileMs: 7, upperQuartileMs: 11 };
  expect(formatSpread(measured("sign", 8, spread))).toBe("±25%");
  expect(formatSpread(measured("sign", 8, { upperQuartileMs: 90 }))).toBe("±>99%");
  expect(formatSpread(measured("sign", 8, { batches: 1 }))).toBe("±?");
});

test("a run is doubted once over a third of its times are unsteady", () => {
  const [steady, unsteady] = [1.1, 1.3].map((upperQuartileMs) =>
    measured("x", 1, { upperQuartileMs }),
  );
  expect(doubtAbout([steady, steady, unsteady])).toBeUndefined();
  expect(doubtAbout([steady, unsteady])).toMatch(/vary/);
});

test("a chart sets the curves side by side, and gives a common reason once", () => {
  const [epid, platform] = chartsOf(RESULTS);
  expect(epid.rows.map(({ results }) => results.length)).toEqual([2, 1, 1, 1]);
  expect([epid.reason, platform.reason]).toEqual([undefined, "absent"]);
});

const REPORT = {
  ...{ anonattest: "1.2.3", startedAt: "2030-01-02T03:04:05.000Z", quick: true, timerMs: 0.1 },
  device: { name: '=HYPERLINK("x")', description: "a, b" },
  ...{ complete: true, results: RESULTS },
};

test("the JSON names its format and device, and holds ratings and the SigRL", () => {
  const json = JSON.parse(exportJson(REPORT, 1000));
  expect(json).toMatchObject({ format: "anonattest-bench", version: 1, device: REPORT.device });
  expect(json.results[4]).toMatchObject({ medianMs: 0.3333, rating: "real-time" });
  expect(json.results[5]).toEqual(RESULTS[5]);
  const within = (entries) => ({ entries, limitedBy: "delay" });
  expect(json.sigRl).toEqual({
    delayMs: 1000,
    curves: [{ curve: "fp256bn", sign: within(1996), verify: within(3984) }],
  });
});

test("the CSV has a row for each result, in which a name cannot be a formula", () => {
  const lines = exportCsv(REPORT, 1000).split("\r\n");
  expect(lines).toHaveLength(RESULTS.length + 2);
  expect(lines[0]).toMatch(/^\uFEFF"section","curve","operation",/);
  expect(lines[3]).toBe(
    '"epid","fp256bn","sig-rl-prove","sig-rl-prove","measured",0.5,0.5,0.5,5,50,24,"background",' +
      `1000,1996,,"","'=HYPERLINK(""x"")","a, b","1.2.3","2030-01-02T03:04:05.000Z","quick",1`,
  );
});
