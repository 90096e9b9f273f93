import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { AnonattestError, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { ROOT } from "../scripts/run.mjs";
import { anonattest } from "./support/processes.ts";
import { CASE_FLAGS, casesOf, MANIFESTS } from "./support/vectors.ts";

const STATUS_BY_EXIT_CODE = [
  "valid",
  "invalid",
  "revoked-group",
  "revoked-key",
  "revoked-signature",
  "revoked-pseudonym",
  "list-mismatch",
  "untrusted",
  "malformed",
];

/** More than a verifier makes before it builds its tables, so that both paths answer. */
const WARM_UP_CALLS = 200;

async function statusesOf(paths, options) {
  const files = Object.entries(paths).map(([field, path]) => [field, readFileSync(path)]);
  const { sig, msg, ...loaded } = Object.fromEntries(files);
  try {
    const verifier = await createVerifier({ ...loaded, ...options });
    const cold = verifier.verify(sig, msg).status;
    for (let i = 0; i < WARM_UP_CALLS; i++) verifier.verify(new Uint8Array(0), "");
    return new Set([cold, verifier.verify(sig, msg).status]);
  } catch (error) {
    if (!(error instanceof AnonattestError)) throw error;
    return new Set([error.code]);
  }
}

describe.each(MANIFESTS.map((path) => [relative(ROOT, path), path]))("%s", (_, manifest) => {
  test.each(casesOf(manifest))("$name is $status", async ({ status, paths }) => {
    expect(await statusesOf(paths)).toEqual(new Set([status]));

    const listsFirst = await statusesOf(paths, { listsFirst: true });
    expect(listsFirst.size).toBe(1);
    expect(listsFirst.has("valid")).toBe(status === "valid");

    const flags = Object.entries(paths).flatMap(([field, path]) => [CASE_FLAGS[field], path]);
    const { stdout, exit } = anonattest(["verify", ...flags]);
    expect([stdout.split("\n")[0], STATUS_BY_EXIT_CODE[exit]]).toEqual([status, status]);
  });
});
