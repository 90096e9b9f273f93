// The Verify page's worker against the manifests, and against the command line itself.

import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { anonattest, scratchFolder } from "../../tests/support/processes.ts";
import {
  CASE_FLAGS,
  casesOf,
  flipBit,
  key,
  MANIFESTS,
  vector,
} from "../../tests/support/vectors.ts";
import { checksOf } from "../src/pages/verify/checks.ts";
import { judge } from "../src/pages/verify/work/judge.ts";
import { inputsOf, statusOf } from "./verify-support.ts";

const DAA_MANIFEST = join(ROOT, "tests/vectors/daa/manifest.json");
const SLOT_OF = { sig: "signature", msg: "message" };
const FAILED_CHECKS = {
  invalid: ["encoding", "basename", "proof", "pairing"],
  "revoked-group": ["groupRl"],
  "revoked-key": ["privRl"],
  "revoked-signature": ["sigRl"],
  "revoked-pseudonym": ["verifierRl"],
  "list-mismatch": ["files", "sigRl"],
  untrusted: ["ca"],
  malformed: ["files", "ca", "encoding"],
};

const renamed = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [SLOT_OF[name] ?? name, bytes]));
const contentsOf = (paths) =>
  Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, readFileSync(path)]));

function expectHonestChecks(outcome) {
  const checks = checksOf(outcome.setup, outcome.failure ?? outcome.verdicts[0]);
  const states = checks.map(({ state }) => state);
  const status = statusOf(outcome);
  if (status === "valid") {
    expect(states.filter((state) => /failed|not reached/.test(state))).toEqual([]);
    return;
  }
  const first = states.indexOf("failed");
  expect(FAILED_CHECKS[status]).toContain(checks[first]?.step);
  expect(states.slice(first + 1).filter((state) => /passed|failed/.test(state))).toEqual([]);
  if (!outcome.failure) expect(states.slice(0, first)).not.toContain("not reached");
}

const manifests = [...MANIFESTS, DAA_MANIFEST];
describe.each(manifests.map((path) => [relative(ROOT, path), path]))("%s", (_, manifest) => {
  test.each(casesOf(manifest))("$name is $status", async ({ status, paths }) => {
    const raw = manifest === DAA_MANIFEST;
    const inputs = inputsOf(renamed(contentsOf(paths)), { raw });
    const outcome = await judge(inputs);
    expect(statusOf(outcome)).toBe(status);
    expectHonestChecks(outcome);
    if (!raw) expectHonestChecks(await judge({ ...inputs, listsFirst: true }));
  });
});

const file = (name) => vector(`sha256/${name}.bin`);
const forged = flipBit(file("group"), 8 * 339);
const SOUND = {
  group: file("group"),
  sig: vector("sigs/sha256-plain-name-base-sigrl-5.bin"),
  msg: vector("msg/text.bin"),
};
const DAA = {
  group: vector("../daa/group.bin"),
  sig: vector("../daa/plain.sig"),
  msg: vector("../daa/plain.msg"),
};

test.each([
  ["a forged group before a list of junk", { group: forged, ca: vector("ca.bin"), privRl: "junk" }],
  ["a forged group before a signature of junk", { group: forged, ca: vector("ca.bin"), sig: "?" }],
  ["a file past its limit before all else", { group: forged, ca: new Uint8Array(70_000) }],
  [
    "a list of junk before a missing basename",
    { sigRl: "0x1", verifierRl: file("verifierrl-split-member") },
  ],
  ["swapped lists", { privRl: file("sigrl-5"), sigRl: file("privrl-3") }],
  ["a key as the signature", { sig: key }],
  ["a signature of the other scheme", { sig: DAA.sig }],
  ["a SigRL of junk with ECC-DAA", { ...DAA, sigRl: "junk" }],
  ["an empty rogue list", { ...DAA, privRl: "" }],
])("%s gives the command line's status", async (_, change) => {
  const files = { ...SOUND, ...change };
  const folder = scratchFolder();
  const flags = Object.entries(files).flatMap(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes);
    return [CASE_FLAGS[name], join(folder, name)];
  });
  const { status, explanation, input } = JSON.parse(
    anonattest(["verify", "--json", ...flags]).stdout,
  );
  const { failure, verdicts } = await judge(inputsOf(renamed(files)));
  expect(failure ?? verdicts[0]).toMatchObject({ status, explanation });
  expect(failure?.slot).toBe(input);
});
