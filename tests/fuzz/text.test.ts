// The SDK's readers of files and text: hex, base64, PEM, C arrays, BOMs, and `inspectFile`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { expect } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { ENCODINGS, TEXT_FORMS } from "../support/forms.ts";
import { toHex } from "../support/vectors.ts";
import { edited, editsWith, fc, fewBytes, fuzz, outcomeOf } from "./fuzzing.ts";

const { AnonattestError, curveOf, decodeText, schemeOfGroup } = epid;
const READERS = { epid, daa };

/** Of each folder, one file for each size and each beginning of a name. */
function samplesIn(folder) {
  const path = join(ROOT, "tests/vectors", folder);
  const samples = readdirSync(path, { recursive: true })
    .filter(
      (name) => /\.(bin|sig|privrl|verifierrl)$/.test(name) && !/msg|message|name|text/.test(name),
    )
    .sort()
    .map((name) => ({ name: `${folder}/${name}`, size: readFileSync(join(path, name)).length }))
    .filter(({ size }) => size > 32 && size < 3000);
  const key = ({ name, size }) => `${name.match(/(\w+)[^/]*$/)[1]} ${size}`;
  return [...new Map(samples.map((sample) => [key(sample), sample.name])).values()];
}

const sample = fc.oneof(
  ...["epid", "epid-bls12-381", "daa", "daa-bls12-381"].map((folder) =>
    fc.noBias(fc.constantFrom(...samplesIn(folder))),
  ),
);
const bytesOf = (name) => new Uint8Array(readFileSync(join(ROOT, "tests/vectors", name)));
const readerOf = (name) => READERS[name.match(/^[a-z]+/)[0]];
const anyKey = (table) => fc.noBias(fc.constantFrom(...Object.keys(table)));
const kind = fc.option(
  fc.constantFrom("group", "ca", "key", "secret", "privRl", "sigRl", "verifierRl", "signature"),
  { nil: undefined, freq: 2 },
);

const token = fc.noBias(
  fc.constantFrom(
    ...`{ } [ ] , ; " ' \\ = - + * : # / _ 0 1 9 a f g u x 0x \\x \\1 255 256 /* */ // [2]`.split(
      " ",
    ),
    ...["#define ", "#define a ", "-----BEGIN ", "-----END ", "{1,", '"\\x00"', "0x1\n"],
    ...[" ", "\t", "\n", "\r", "\r\n", "\\\n", "\0", "\x1a", "\u00a0", "\u200b", "\ufeff", "é"],
  ),
);
const tokens = (minLength, maxLength) =>
  fc.array(token, { minLength, maxLength }).map((list) => list.join(""));

const decoded = (sdk, file, kind) =>
  outcomeOf(() => sdk.decodeFile(file, { kind }), AnonattestError);
const summary = ({ value, error }) => (value ? toHex(value) : error.reason);
/** The explanation without its numbers. */
const gist = ({ error }) =>
  error?.explanation.replace(/,? at line.*|\d+/g, "").slice(0, 70) ?? "bytes";

/** Every reader takes any file, changes none, and gives plain data. */
async function inspectAll(sdk, file) {
  const before = toHex(file);
  const report = await sdk.inspectFile(file, { showFields: true });
  expect(JSON.parse(JSON.stringify(report))).toStrictEqual(report);
  expect(report).not.toHaveProperty("secrets");
  expect(JSON.stringify(report)).not.toMatch(/undefined|NaN/);
  expect(epid.CURVES).toContain(curveOf(file));
  schemeOfGroup(file);
  await outcomeOf(() => epid.readRevocationRequest(file), AnonattestError);
  await outcomeOf(() => epid.withoutProofs(file), AnonattestError);
  await outcomeOf(() => daa.endorsementKeyOf(file), AnonattestError);
  expect(toHex(file)).toBe(before);
  return report;
}

/** What a strict reading gives, where the text allows one. */
function strictly(text, form) {
  const bytes = Buffer.from(text, form);
  return bytes.toString(form) === text ? toHex(bytes) : undefined;
}

const PUMPED_CHARACTERS = 30_000;

fuzz("text", {
  "a file gives the same bytes and report in every form and encoding": {
    input: fc.tuple(
      sample,
      anyKey(TEXT_FORMS),
      anyKey(ENCODINGS),
      editsWith(fewBytes(), { minLength: 0, maxLength: 1 }),
    ),
    runs: 150,
    reaches: ["group", "signature"],
    async check([name, form, encoding, edits]) {
      const sdk = readerOf(name);
      const bytes = Uint8Array.from(edited(bytesOf(name), edits));
      const raw = await sdk.inspectFile(bytes);
      if (raw.form !== "raw" || raw.size !== bytes.length || raw.problem) return "not a sound file";
      if (bytes.length === 0) return "an empty list, whose text is refused as a failed copy";
      // Only armour, or a list's count, tells these from hex.
      const isNearlyZero = 4 * bytes.filter((byte) => byte !== 0).length < bytes.length;
      const isUnmarked = /base64/.test(form) && !/armoured/.test(form) && !/Rl$/.test(raw.kind);
      if (isNearlyZero && isUnmarked) return "base64 that may be hex";
      const text = ENCODINGS[encoding](TEXT_FORMS[form](bytes));
      expect(toHex(sdk.decodeFile(text))).toBe(toHex(bytes));
      expect({ ...(await sdk.inspectFile(text)), form: "raw" }).toEqual(raw);
      return raw.kind;
    },
  },

  "damaged text is read or refused, alike with a BOM and in UTF-16": {
    input: fc.tuple(sample, anyKey(TEXT_FORMS), editsWith(tokens(0, 3)), kind),
    runs: 500,
    reaches: ["bytes", "this looks like a C array, but a comma is missing"],
    async check([name, form, edits, kind]) {
      const sdk = readerOf(name);
      const text = edited(TEXT_FORMS[form](bytesOf(name)), edits).join("");
      const outcome = await decoded(sdk, text, kind);
      expect(outcome.error?.code ?? "malformed").toBe("malformed");
      // Anything else may be a raw file, or a damaged one.
      if (/^[ -~\s]{33,}$/.test(text) && /^[\t-~]*$/.test(text)) {
        const marked = `\ufeff${text}`;
        const inUtf16 = await decoded(sdk, Buffer.from(marked, "utf16le"), kind);
        expect(summary(await decoded(sdk, marked, kind))).toBe(summary(outcome));
        if (outcome.value) expect(summary(inUtf16)).toBe(summary(outcome));
      }
      return gist(outcome);
    },
  },

  "any bytes get a report": {
    input: fc.tuple(sample, editsWith(fewBytes(0x0a, 0x0d)), anyKey(READERS), fc.nat(3)),
    runs: 200,
    reaches: ["no problem", "file-size"],
    async check([name, edits, other, turn]) {
      const file = Buffer.from(edited(bytesOf(name), edits));
      const report = await inspectAll(turn === 3 ? READERS[other] : readerOf(name), file);
      return report.problem?.reason ?? "no problem";
    },
  },

  "hex and base64 agree with a strict reader wherever it reads": {
    input: fc.tuple(
      fc.constantFrom("hex", "base64"),
      fc.uint8Array({ maxLength: 40 }),
      editsWith(tokens(0, 2), { minLength: 0 }),
    ),
    runs: 500,
    reaches: ["strict", "lenient", "refused"],
    async check([form, bytes, edits]) {
      const text = edited(Buffer.from(bytes).toString(form), edits).join("");
      const { value } = await outcomeOf(() => decodeText(text, form), AnonattestError);
      if (strictly(text, form) !== undefined) {
        expect(toHex(value)).toBe(strictly(text, form));
        return "strict";
      }
      if (!value) return "refused";
      // No character of the form is dropped or invented, but for marks and zeros.
      const significant = (digits) => digits.replace(/[^1-9a-f]/g, "");
      if (form === "hex") expect(significant(toHex(value))).toBe(significant(text.toLowerCase()));
      else if (!text.includes("-----"))
        expect(toHex(value)).toBe(toHex(Buffer.from(text.replace(/[^\w+/-]/g, ""), form)));
      return "lenient";
    },
  },

  "a piece that is repeated takes time in proportion": {
    input: fc.tuple(tokens(0, 3), tokens(1, 3), tokens(0, 3)),
    runs: 40,
    mostSeconds: 0.2,
    reaches: ["file-size"],
    async check([before, piece, after]) {
      const text = before + piece.repeat(PUMPED_CHARACTERS / piece.length) + after;
      return (await decoded(epid, text)).error?.reason ?? "bytes";
    },
  },
});
