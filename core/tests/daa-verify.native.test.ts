// DAA's manifest, one signature at a time and in batches.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { casesOf } from "../../tests/support/vectors.ts";
import {
  agreedAnswers,
  claimOperand,
  daaPath,
  entropy,
  expectAnswers,
  verifierOperand,
  verifyRequest,
} from "./support/daa.ts";
import { request } from "./support/probe.ts";
import { times } from "./support/random.ts";
import { RESULTS, statusOf } from "./support/results.ts";

const cases = casesOf(daaPath("manifest.json")).map(({ name, status, paths }) => {
  const files = Object.entries(paths).map(([field, path]) => [field, readFileSync(path)]);
  const { sig, msg, basename, ...verifier } = Object.fromEntries(files);
  return { name, status, verifier, claim: { signature: sig, payload: msg, basename, raw: true } };
});
const named = (wanted) => cases.find(({ name }) => name === wanted);

const answers = await agreedAnswers(
  cases.map(({ verifier, claim }) => verifyRequest(verifier, claim)),
);
const answerTo = (testCase) => answers[cases.indexOf(testCase)];

test.each(cases)("$name", (testCase) => {
  expect(statusOf(answerTo(testCase))).toBe(testCase.status);
});

const batchRequest = (verifier, members) =>
  request(
    "verify_batch",
    [verifierOperand(verifier), members.length],
    [members.map(({ claim }) => claimOperand(claim)), entropy()],
  );

/** A request, and the results that its members have alone. */
const batchOf = (members) => [
  batchRequest(named("plain").verifier, members),
  [RESULTS.OK, members.map(answerTo)],
];

test("all the cases of one verifier in one batch, forwards and backwards", () => {
  const { group } = named("plain").verifier;
  const members = cases.filter(
    ({ verifier }) => verifier.group.equals(group) && Object.keys(verifier).length === 1,
  );
  expect(members.length).toBeGreaterThan(20);
  return expectAnswers([members, members.toReversed(), []].map(batchOf));
});

test("false credentials are named, whatever their number and places", () => {
  const [good, bad] = ["plain", "first-equation-fails"].map(named);
  expect(answerTo(bad)).toBe(RESULTS.CREDENTIAL_MISMATCH);
  const patterns = [1, 2, 3, 4].flatMap((size) =>
    times(2 ** size, (bits) => times(size, (i) => (bits >> i) & 1)),
  );
  const lone = times(7, (place) => times(7, (i) => i === place));
  return expectAnswers(
    [...patterns, ...lone].map((pattern) => batchOf(pattern.map((isBad) => (isBad ? bad : good)))),
  );
});

test("signatures whose errors cancel under equal weights both fail", () => {
  const [first, second, good] = ["batch-cancel-1", "batch-cancel-2", "basename"].map(named);
  expect([first, second].map(answerTo)).toEqual(times(2, () => RESULTS.CREDENTIAL_MISMATCH));
  return expectAnswers([batchOf([first, second]), batchOf([second, good, first])]);
});

test("the lists apply to each signature of a batch, and only once it holds", () => {
  const [listed, forged] = ["on-both-lists", "batch-cancel-1"].map(named);
  const pseudonymous = named("tpm-revoked-pseudonym");
  const verifier = { ...listed.verifier, verifierRl: pseudonymous.verifier.verifierRl };
  const members = [forged, listed, named("tpm-plain"), pseudonymous];
  return expectAnswers([[batchRequest(verifier, members), [RESULTS.OK, members.map(answerTo)]]]);
});
