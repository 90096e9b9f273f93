import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import * as daaConstants from "../src/constants/daa.ts";
import * as constants from "../src/constants/epid.ts";
import {
  CA_CERTIFICATE_BYTES,
  CA_SECRET_BYTES,
  LIST_KINDS,
  SCALAR_BYTES,
} from "../src/constants/shared.ts";
import { CURVES } from "../src/curves.ts";
import { outcomeOf, reasonOf } from "../src/results.ts";

const INCLUDE = join(ROOT, "core/include/anonattest");
const readHeader = (name) => readFileSync(join(INCLUDE, name), "utf8");
const kebab = (name) => name.toLowerCase().replaceAll("_", "-");

/** The macros and enumerators that a header gives a number, without their prefixes. */
function numbersIn(header, curve = CURVES[0]) {
  const pair = /(?:\s*\\\n\s*| )ANONATTEST_PER_CURVE\((\d+), (\d+)\)/g;
  const definitions = header
    .replace(pair, ` $${CURVES.indexOf(curve) + 1}`)
    .matchAll(/ANONATTEST_(?:EPID_)?(\w+)(?: =)? (0x[0-9A-F]+|\d+)\b/g);
  return [...definitions].map(([, name, value]) => [name, Number(value)]);
}

test("the SDK's table holds exactly the results of result.h", () => {
  const numbers = numbersIn(readHeader("result.h"));
  const statuses = numbers.filter(([name]) => name.startsWith("STATUS_"));
  const statusOf = (code) => kebab(statuses.find(([, value]) => value === code >> 8)[0].slice(7));
  const inHeader = numbers
    .filter(([name]) => !name.startsWith("STATUS_"))
    .map(([name, code]) => ({ code, reason: kebab(name), status: statusOf(code) }));

  const coreCodes = Array.from({ length: 0xa00 }, (_, code) => code).filter(
    (code) => (code & 0xff) < 0x80,
  );
  const unknown = coreCodes.filter((code) => !inHeader.some((result) => result.code === code));
  expect(new Set(unknown.map(reasonOf))).toEqual(new Set(["argument"]));
  for (const { code, reason, status } of inHeader) {
    expect(outcomeOf(reasonOf(code))).toMatchObject({ reason, status });
  }
});

test("every failure has a hint, and docs/sdk.md names every reason", () => {
  const manual = readFileSync(join(ROOT, "docs/sdk.md"), "utf8");
  for (const reason of new Set(Array.from({ length: 0xa00 }, (_, code) => reasonOf(code)))) {
    expect(outcomeOf(reason).hint === "", reason).toBe(reason === "ok");
    expect(manual.includes(`\`${reason}\``), reason).toBe(true);
  }
});

test.each(CURVES)("the SDK's constants on %s are those of the headers", (curve) => {
  const headers = readdirSync(INCLUDE, { recursive: true }).filter((name) => name.endsWith(".h"));
  const inHeaders = Object.fromEntries(
    headers.flatMap((name) => numbersIn(readHeader(name), curve)),
  );
  const { HASHES, FILE_TYPES, SIZES, ...sizes } = constants;
  const { SIZES: DAA_SIZES, ...daaSizes } = daaConstants;
  const { FILE_HEADER_BYTES, ...daaPerCurve } = DAA_SIZES[curve];
  const asMacros = (enumeration, prefix = "") =>
    Object.fromEntries(
      Object.entries(enumeration).map(([name, value]) => [
        prefix + name.replace(/Rl$/, "_RL").replace("-", "_").toUpperCase(),
        value,
      ]),
    );
  expect(inHeaders.FILE_HEADER_BYTES).toBe(FILE_HEADER_BYTES);
  expect(inHeaders).toMatchObject({
    ...sizes,
    ...SIZES[curve],
    CA_CERTIFICATE_BYTES,
    CA_SECRET_BYTES,
    ...asMacros({ ...daaSizes, ...daaPerCurve, SCALAR_BYTES }, "DAA_"),
    ...asMacros({ ROGUE_LIST: LIST_KINDS.privRl, PSEUDONYM_LIST: LIST_KINDS.verifierRl }, "DAA_"),
    ...asMacros(HASHES),
    ...asMacros(LIST_KINDS),
    ...asMacros(FILE_TYPES, "FILE_"),
  });
});
