import { SECURITY_WARNING } from "@anonattest/eta";
import { expect, test } from "vitest";
import { exampleOf, runExamples, scratchFolder } from "../../../tests/support/processes.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";
import { PAPER, VECTORS } from "../../eta/tests/vectors.ts";

const pair = (p, q, ...flags) =>
  warmAnonattest(["eta", "pair", "--p", `${p}`, "--q", `${q}`, ...flags]);
const { p, q, pairing } = PAPER.pairings.findLast((row) => row.p && row.q);
const SMALL = VECTORS.find(({ m, b }) => m === 29 && b === 1);

test.each([
  [[], {}],
  [["--on", "barreto-beuchat"], { cycles: expect.any(Number) }],
  [["--on", "Ronan"], { cycles: expect.any(Number) }],
])("%j prints the pairing, with the warning apart", (flags, more) => {
  const { exit, stdout, stderr } = pair(p, q, "--json", ...flags);
  expect([exit, stderr]).toEqual([0, `warning: ${SECURITY_WARNING}\n`]);
  expect(JSON.parse(stdout)).toEqual({ pairing, ...more });
});

test("points are read as they are pasted", () => {
  const wrapped = `(0x${p[0].toUpperCase()}, ${p[1].replace(/.{60}/g, "$&\r\n  ")})\n`;
  const { stdout } = pair(wrapped, JSON.stringify(q, null, 2), "--on", "library", "--json");
  expect(JSON.parse(stdout)).toEqual({ pairing });
});

test("another curve, with points by name, for people", () => {
  const [{ pairing }] = SMALL.pairings;
  const run = (first) => pair(first, "generator", "--m", "29", "--b", "1", "--on", "ronan").stdout;
  const [one, u, v, uv] = pairing;
  expect(run("Generator")).toMatch(
    RegExp(`^1 +${one}\nu +${u}\nv +${v}\nuv +${uv}\ncycles +\\d+\n$`),
  );
  expect(run("infinity")).toMatch(/^1 +00000001\nu +00000000\n/);
});

test.each(PAPER.invalid_points)("a point that is $why is refused", ({ point }) => {
  const stderr = expect.stringMatching(/\nerror: (. of )?--q: .*\nhint: /);
  expect(pair(p, point, "--json")).toEqual({ exit: 8, stdout: "", stderr });
});

test.each([
  [["12", q], 64, /--p is not a point\nhint: .* one comma/],
  [["1,2g", q], 8, /y of --p: "g" is not a hex digit/],
  [[SMALL.generator, q], 8, /--p: .* not on the curve\nhint: .* --m 29 --b 1 /],
  [["generator", q, "--m", "47"], 8, /x of --q: .* position 47\nhint: .* --m 1223 --b 0 /],
  [[p.toReversed(), q], 8, /--p: .* not on the curve\nhint: .* x comes before y/],
  [[p, q, "--m", "163"], 64, /no curve with m = 163\nhint: .*\(353, 1\)/],
  [[p, q, "--on", "fpga"], 64, /library or barreto-beuchat or ronan/],
])("wrong input %# is explained", (args, exit, message) => {
  expect(pair(...args)).toEqual({ exit, stdout: "", stderr: expect.stringMatching(message) });
});

test("the help warns, and its example runs", () => {
  for (const command of [["eta"], ["eta", "pair"]]) {
    const { stdout } = warmAnonattest([...command, "--help"]);
    expect(stdout.replaceAll("\n", " ")).toContain(SECURITY_WARNING);
    expect(stdout).not.toMatch(/.{81}/);
  }
  expect(runExamples(scratchFolder(), exampleOf("eta", "pair"))).toContain(
    PAPER.pairings[0].pairing[0],
  );
});
