import { expect, test } from "vitest";
import { report } from "./main.mjs";

const traceOf = (path, counts) =>
  [`SF:${path}`, ...Object.entries(counts).map((entry) => `DA:${entry}`), "end_of_record"].join(
    "\n",
  );
const PART = { folder: "core/src", limit: 50 };

test("a line counts once, and is covered if any build runs it", () => {
  const traces = [
    traceOf("core/src/a.c", { 1: 3, 2: 0, 3: 0, 4: 0 }),
    traceOf("core/src/a.c", { 1: 0, 2: 10, 9: 0 }),
    traceOf("core/tests/b.c", { 1: 1 }),
  ];
  const { lines, isEnough } = report(PART, { traces, unmeasured: ["core/src/k.S"] }, true);
  expect(lines.map((line) => line.replace(/ +/g, " "))).toEqual([
    "core/src 2/5 40.0% IS BELOW 50%",
    " a.c 2/5 40.0% 3-4 9",
    " not measured, as no build here has it: k.S",
  ]);
  expect(isEnough).toBe(false);
});

test("the limit itself is enough, and measuring nothing is not", () => {
  expect(report(PART, { traces: [traceOf("core/src/a.c", { 1: 1, 2: 0 })] }).isEnough).toBe(true);
  expect(report(PART, { traces: [] }).isEnough).toBe(false);
});
