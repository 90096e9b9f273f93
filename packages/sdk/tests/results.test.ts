import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { CA_CERTIFICATE_BYTES, CA_SECRET_BYTES, LIST_KINDS } from "../src/constants.ts";
import * as daaConstants from "../src/daa/constants.ts";
import * as constants from "../src/epid/constants.ts";
import { outcomeOf, reasonOf } from "../src/results.ts";

const INCLUDE = join(ROOT, "core/include/anonattest");
const readHeader = (name) => readFileSync(join(INCLUDE, name), "utf8");
const kebab = (name) => name.toLowerCase().replaceAll("_", "-");

/** The macros and enumerators that a header gives a number, without their prefixes. */
function numbersIn(header) {
  const definitions = header.matchAll(/ANONATTEST_(?:EPID_)?(\w+)(?: =)? (0x[0-9A-F]+|\d+)\b/g);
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

test("the SDK's constants are those of the headers", () => {
  const headers = readdirSync(INCLUDE, { recursive: true }).filter((name) => name.endsWith(".h"));
  const inHeaders = Object.fromEntries(headers.map(readHeader).flatMap(numbersIn));
  const { HASHES, FILE_TYPES, ...sizes } = constants;
  const asMacros = (enumeration, prefix = "") =>
    Object.fromEntries(
      Object.entries(enumeration).map(([name, value]) => [
        prefix + name.replace(/Rl$/, "_RL").replace("-", "_").toUpperCase(),
        value,
      ]),
    );
  expect(inHeaders).toMatchObject({
    ...sizes,
    CA_CERTIFICATE_BYTES,
    CA_SECRET_BYTES,
    ...asMacros(daaConstants, "DAA_"),
    ...asMacros({ ROGUE_LIST: LIST_KINDS.privRl, PSEUDONYM_LIST: LIST_KINDS.verifierRl }, "DAA_"),
    ...asMacros(HASHES),
    ...asMacros(LIST_KINDS),
    ...asMacros(FILE_TYPES, "FILE_"),
  });
});
