// What the checks of constant time take on trust: the list of functions without secrets, and each
// declassification.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { DECLARED, PUBLIC_ONLY } from "./support/secret-functions.ts";

test("the functions that are listed as public exist", () => {
  expect(PUBLIC_ONLY.filter((name) => !DECLARED.has(name))).toEqual([]);
});

test("of those, only DAA's verifier has a parameter that is named like a secret", () => {
  const SECRET =
    /(?<!endorsement_)key\b|secret|seed|entropy|blinding|pending|member|issuer\b|signer/;
  // Its entropy gives the weights, which are drawn after the signatures are fixed.
  expect(PUBLIC_ONLY.filter((name) => SECRET.test(DECLARED.get(name)))).toEqual([
    "daa_verify",
    "daa_verify_batch",
  ]);
});

/** For each call, its line and whether a reason stands between it and the statement before. */
function declassificationsIn(code) {
  return [...code.matchAll(/\bdeclassify(_memory)?\(/g)].map(({ index }) => {
    const before = code.slice(0, index);
    const hasReason = /\/\* Public: [^;]+ \*\/\n( *\} while \()?[^;{}]*$/.test(before.slice(-500));
    return { line: before.split("\n").length, hasReason };
  });
}

test("each declassification in the core follows a comment that says why", () => {
  const folder = join(ROOT, "core/src");
  const calls = readdirSync(folder, { recursive: true })
    .filter((path) => /\.[ch]$/.test(path) && path !== "util/secret.h")
    .flatMap((path) =>
      declassificationsIn(readFileSync(join(folder, path), "utf8")).map((at) => ({ path, ...at })),
    );
  expect(calls.length).toBeGreaterThan(0);
  expect(calls.filter(({ hasReason }) => !hasReason)).toEqual([]);
});

test("one reason does not serve for the next declassification", () => {
  const code = "/* Public: the verdict. */\nok = declassify(a);\ndeclassify_memory(key, 32);";
  expect(declassificationsIn(code).map(({ hasReason }) => hasReason)).toEqual([true, false]);
});
