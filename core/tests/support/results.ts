// The result codes of result.h, as the probe gives them.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { agreedAnswers } from "./probe.ts";

const header = readFileSync(new URL("../../include/anonattest/result.h", import.meta.url), "utf8");

/** `RESULTS.FILE_SIZE` is "0801". */
export const RESULTS = Object.fromEntries(
  [...header.matchAll(/ANONATTEST_(\w+) = 0x(\w+)/g)].map(([, name, code]) => [
    name,
    code.toLowerCase().padStart(4, "0"),
  ]),
);

const STATUS_WORDS = new Map(
  [...header.matchAll(/ANONATTEST_STATUS_(\w+) = (\d+)/g)].map(([, name, status]) => [
    Number(status),
    name.toLowerCase().replace("_", "-"),
  ]),
);

/** The word of the manifests, such as "revoked-key". */
export const statusOf = (answer) => STATUS_WORDS.get(Number.parseInt(answer.slice(0, 2), 16));

/** The output of a request that must succeed alike on all the builds. */
export async function outputOf(line, builds) {
  const [answer] = await agreedAnswers([line], builds);
  expect(answer.slice(0, 4), line).toBe(RESULTS.OK);
  return Buffer.from(answer.slice(4), "hex");
}
