import { expect, test } from "vitest";
import { asSentence } from "../src/lib/format.ts";

test.each([
  ["the list is empty", "The list is empty."],
  ["there is no such group", "There is no such group."],
  ["locks has no CA", "locks has no CA."],
  ["anonattest serve is not running", "anonattest serve is not running."],
  ["sigRl: too large", "sigRl: too large."],
])("the clause %j is the sentence %j", (clause, sentence) => {
  expect(asSentence(clause)).toBe(sentence);
});
