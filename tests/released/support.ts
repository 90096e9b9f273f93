import { expect } from "vitest";
import { compare } from "./facts.mjs";
import { describeBuild, readSnapshot } from "./snapshots.mjs";

export async function expectAsReleased(name) {
  const { breaks, additions } = compare(readSnapshot(name), await describeBuild(name));
  expect(breaks, "this would break programs that were written against a release").toEqual([]);
  const advice = `to make these public for good, run: npm run released:add -- ${name}`;
  expect(additions, advice).toEqual([]);
}

export function replaced(text, from, to) {
  expect(text).toContain(from);
  return text.replace(from, to);
}
