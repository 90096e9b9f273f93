import { HASHES } from "@anonattest/api";
import { expect, test } from "vitest";
import { sigRlWarnings } from "../../packages/authority/src/groups/describe.ts";
import { readAs } from "../src/files/reading.ts";
import { asSentence, asWarning, formatBytes, formatLimit } from "../src/lib/format.ts";
import { hashName } from "../src/lib/vocabulary.ts";

test.each([
  ["the list is empty", "The list is empty."],
  ["there is no such group", "There is no such group."],
  ["locks has no CA", "locks has no CA."],
  ["anonattest serve is not running", "anonattest serve is not running."],
  ["sigRl: too large", "sigRl: too large."],
])("the clause %j is the sentence %j", (clause, sentence) => {
  expect(asSentence(clause)).toBe(sentence);
});

test("a warning names no command, and not the group on the screen", () => {
  const [slow] = sigRlWarnings({ name: "locks", curve: "fp256bn", successor: null }, 20);
  expect(slow).toContain("anonattest");
  expect(asWarning(slow, "locks")).toMatch(/^The SigRL of locks .* by rolling this one over: each/);
  expect(["locks", "lock"].map((shown) => asWarning("locks has no CA", shown))).toEqual([
    "This group has no CA.",
    "locks has no CA.",
  ]);
});

test("a size is rounded into its unit, and a limit is given as in the manual", async () => {
  expect([999_949, 999_999].map(formatBytes)).toEqual(["999.9 kB", "1.0 MB"]);
  expect([125, 2 ** 27, 16e6].map(formatLimit)).toEqual(["125 bytes", "128 MiB", "16.0 MB"]);
  const tooLarge = new Blob([new Uint8Array(2 ** 16 + 1)]);
  await expect(readAs(tooLarge, ["group"])).rejects.toMatchObject({
    hint: expect.stringContaining("the limit is 64 KiB"),
  });
});

test("each hash has its standard name", () => {
  expect(HASHES.map(hashName)).toEqual(["SHA-256", "SHA-384", "SHA-512", "SHA-512/256"]);
});
