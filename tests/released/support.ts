import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { scratchFolder } from "../support/processes.ts";
import { compare } from "./facts.mjs";
import { describeBuild, readSnapshot } from "./snapshots.mjs";

export async function expectAsReleased(name) {
  const { breaks, additions } = compare(readSnapshot(name), await describeBuild(name));
  expect(breaks, "this would break a promise: see tests/released/README.md").toEqual([]);
  const advice = `to keep these for good, run: npm run released:add -- ${name}`;
  expect(additions, advice).toEqual([]);
}

export function replaced(text, from, to) {
  expect(text).toContain(from);
  return text.replace(from, to);
}

export const FIXTURES = fileURLToPath(new URL("fixtures/0.1.0/", import.meta.url));

/** Reads the files of one folder of the fixtures, and unpacks those that end in .gz. */
export const fixturesIn = (folder) => (name) => {
  const bytes = readFileSync(join(FIXTURES, folder, name));
  return new Uint8Array(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
};

/** A copy that may be changed, with its packed files unpacked. */
export function copyOfFixtures(folder) {
  const copy = scratchFolder();
  cpSync(join(FIXTURES, folder), copy, { recursive: true });
  for (const name of readdirSync(copy, { recursive: true })) {
    if (name.endsWith(".gz"))
      writeFileSync(join(copy, name.slice(0, -3)), fixturesIn(folder)(name));
  }
  return copy;
}
