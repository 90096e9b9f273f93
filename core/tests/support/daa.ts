// DAA's vectors, and its requests on the builds that have it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";
import { DAA_BUILDS } from "./builds.ts";
import * as probe from "./probe.ts";
import { randomBytes } from "./random.ts";
import { outputOf } from "./results.ts";

export const daaPath = (name) => join(ROOT, "tests/vectors/daa", name);

/** Each string of hex digits becomes bytes. */
const readJson = (name) =>
  JSON.parse(readFileSync(daaPath(name), "utf8"), (_, value) =>
    typeof value === "string" && /^([0-9a-f]{2})+$/.test(value) ? Buffer.from(value, "hex") : value,
  );

export const known = readJson("known-answers.json");
export const transcript = readJson("tpm-transcript.json");

export const VERSION = 1;
export const entropy = () => randomBytes(32);
export const helloOf = ({ daaPublic, ekPublic }) => [VERSION, daaPublic, ekPublic];

export const agreedAnswers = (requests) => probe.agreedAnswers(requests, DAA_BUILDS);
export const expectAnswers = (cases) => probe.expectAnswers(cases, DAA_BUILDS);
export const output = (...parts) => outputOf(probe.request(...parts), DAA_BUILDS);

export const messageOperand = ({ payload, nonce = "", basename = "", raw = false }) => [
  [payload, nonce, basename].map(probe.sized),
  raw,
];
export const claimOperand = (claim) => [probe.sized(claim.signature), messageOperand(claim)];
export const verifierOperand = ({ group, privRl, verifierRl }) => [
  probe.sized(group),
  [privRl, verifierRl].map(probe.optional),
];
export const verifyRequest = (verifier, claim) =>
  probe.request("verify", verifierOperand(verifier), claimOperand(claim), entropy());
