import * as daa from "@anonattest/sdk/daa";
import * as epid from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { joined, word } from "../../../tests/support/forms.ts";
import { toHex, vector } from "../../../tests/support/vectors.ts";

const SHOW = { showFields: true };
const whole = (fields) => Object.values(fields).join("");
const layoutOf = (fields) =>
  Object.entries(fields)
    .map(([name, hex]) => `${name}:${hex.length / 2}`)
    .join(" ");

test.each([
  ["plain", ""],
  ["split", " n:32"],
])("the fields of a %s EPID signature make up its bytes", async (kind, nonce) => {
  const signature = vector(`sigs/sha256-${kind}-name-base-sigrl-5.bin`);
  const { fields, proofs, base, pseudonym } = await epid.inspectFile(signature, SHOW);
  expect(layoutOf(fields)).toBe(`B:64 K:64 T:64 c:32 sx:32 sf:32 sa:32 sb:32${nonce}`);
  expect(proofs.map(layoutOf)).toEqual(Array(5).fill(`T:64 c:32 smu:32 snu:32${nonce}`));
  expect([fields.B, fields.K]).toEqual([base, pseudonym]);
  const numbers = toHex(joined(word(5), word(5)));
  expect(whole(fields) + numbers + proofs.map(whole).join("")).toBe(toHex(signature));
  expect(await epid.inspectFile(signature)).not.toHaveProperty("fields");
});

test("only the first 100 proofs are reported", async () => {
  const signature = joined(new Uint8Array(356), word(101), new Uint8Array(101 * 160));
  const { proofCount, proofs } = await epid.inspectFile(signature, SHOW);
  expect([proofCount, proofs.length]).toEqual([101, 100]);
});

test.each([
  ["plain", ""],
  ["basename", " K:65"],
])("the fields of the ECC-DAA signature %s make up its bytes", async (name, pseudonym) => {
  const signature = vector(`../daa/${name}.sig`);
  const { fields } = await daa.inspectFile(signature, SHOW);
  expect(layoutOf(fields)).toBe(`c:32 s:32 R:65 S:65 T:65 W:65 n:32${pseudonym}`);
  expect(whole(fields)).toBe(toHex(signature));
  expect(await daa.inspectFile(signature)).not.toHaveProperty("fields");
});
