import { expect, test } from "vitest";
import { sigRlWarnings } from "../../packages/authority/src/groups/describe.ts";
import { asSentence, asWarning } from "../src/lib/format.ts";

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
