import fc from "fast-check";
import { expect, test } from "vitest";
import { csvRows, toCsv } from "../src/index.ts";

test("writes RFC 4180 with a BOM, and keeps numbers and plain text as they are", async () => {
  const file = toCsv(
    ["n", "text"],
    [
      [-1, 'a "b", ü'],
      [2, undefined],
      [3, "a-b=c"],
    ],
  );
  expect(Buffer.from(await file.arrayBuffer()).toString()).toBe(
    '\uFEFF"n","text"\r\n-1,"a ""b"", ü"\r\n2,\r\n3,"a-b=c"\r\n',
  );
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\u200B=1", "＝1"])(
  "%j cannot start a formula",
  (text) => expect(csvRows([[text]])).toMatch(/^"'/),
);

test("no cell starts a formula, whichever separator a spreadsheet splits at", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@;\t\r\n" a') });
  const property = fc.property(fc.array(text, { minLength: 1 }), (row) => {
    for (const cell of csvRows([row]).split(/[,;\t\r\n]/))
      expect(cell).not.toMatch(/^[" ]*[=+\-@]/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
