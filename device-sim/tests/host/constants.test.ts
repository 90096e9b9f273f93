import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { CURVES } from "../../src/curves.ts";
import * as constants from "../../src/protocol/constants.ts";

const HEADERS = [
  ...["protocol.h", "board.h"].map((name) => `device-sim/firmware/app/${name}`),
  ...[
    "common.h",
    "result.h",
    "daa/formats.h",
    "epid/group.h",
    "epid/join.h",
    "epid/lists.h",
    "epid/member.h",
  ].map((name) => `core/include/anonattest/${name}`),
];
const source = HEADERS.map((path) => readFileSync(join(ROOT, path), "utf8"))
  .join("")
  .replace(/\/\*.*?\*\//gs, "");

/** Every enumerator, and every macro that is a number. */
const inC = {};
for (const [, name, value] of source.matchAll(/#define (\w+) (\d+)/g)) inC[name] = Number(value);
/** The macros that depend on the curve, for each of CURVES. */
const perCurve = [{}, {}];
const PER_CURVE = /#define (\w+)[\s\\]+ANONATTEST_PER_CURVE\((\d+), (\d+)\)/g;
for (const [, name, ...values] of source.matchAll(PER_CURVE)) {
  for (const [i, value] of values.entries()) perCurve[i][name] = Number(value);
}
for (const [, enumerators] of source.matchAll(/enum \{(.*?)\}/gs)) {
  let next = 0;
  for (const [, name, value = next] of enumerators.matchAll(/(\w+)(?: = (\w+))?/g)) {
    inC[name] = Number(value);
    next = inC[name] + 1;
  }
}

const toMacro = (name) => name.replace(/[A-Z]/g, "_$&").replaceAll("-", "_").toUpperCase();
function asMacros(prefix, table) {
  const entries = Array.isArray(table) ? table.map((name, i) => [name, i]) : Object.entries(table);
  return Object.fromEntries(entries.map(([name, value]) => [prefix + toMacro(name), value]));
}

test.each([
  ["LINE_", constants.LINE],
  ["COMMAND_", constants.COMMANDS],
  ["FRAME_", constants.ANSWERS],
  ["FIELD_", constants.FIELDS],
  ["DEVICE_", constants.CODES],
  ["ACCELERATOR_", constants.ACCELERATORS],
  ["NOISE_", constants.NOISE_SOURCES],
  ["TICKS_", constants.TICK_UNITS],
  ["STATE_", constants.STATES],
  ["SCHEME_", constants.SCHEMES],
  ["POLICY_", constants.POLICIES],
  ["OUTCOME_", constants.OUTCOMES],
  ["ANONATTEST_STATUS_", constants.STATUSES],
])("the client has exactly the %s numbers of the C headers", (prefix, table) => {
  const isOfTable = ([name]) => name.startsWith(prefix) && !/.+_(HEADER|CHECKSUM)_BYTES/.test(name);
  expect(asMacros(prefix, table)).toEqual(
    Object.fromEntries(Object.entries(inC).filter(isOfTable)),
  );
});

const asSizes = (prefix, table) =>
  Object.fromEntries(
    Object.entries(asMacros(prefix, table)).map(([name, size]) => [`${name}_BYTES`, size]),
  );

test("its sizes, hashes and lists are those of the C headers", () => {
  const { OK, GID_BYTES, FIELD_BYTES, DAA_BYTES, ...rest } = constants;
  expect(inC).toMatchObject({
    ...Object.fromEntries(Object.entries(rest).filter(([, value]) => typeof value === "number")),
    ...asMacros("ANONATTEST_", constants.HASHES),
    ...asMacros("ANONATTEST_EPID_", constants.LISTS),
    ...asSizes("ANONATTEST_DAA_", DAA_BYTES),
    ANONATTEST_DAA_SCALAR_BYTES: FIELD_BYTES.blinding,
    ANONATTEST_OK: OK,
    ANONATTEST_EPID_GID_BYTES: GID_BYTES,
    ANONATTEST_EPID_JOIN_NONCE_BYTES: FIELD_BYTES.nonce,
    PROVISION_SEED_BYTES: FIELD_BYTES.seed,
  });
});

test.each(CURVES)("its sizes on %s are those of the C headers", (curve) => {
  const { epid, daa } = constants.CURVE_BYTES[curve];
  expect(perCurve[CURVES.indexOf(curve)]).toMatchObject({
    ...asSizes("ANONATTEST_EPID_", epid),
    ...asSizes("ANONATTEST_DAA_", daa),
  });
});
