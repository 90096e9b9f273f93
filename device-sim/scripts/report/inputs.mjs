// What the report signs with: EPID's SHA-256 group of the test vectors, and DAA's group.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/run.mjs";

export const vector = (name) => readFileSync(join(ROOT, "tests/vectors/epid", name));

export const ca = vector("ca.bin");
export const group = vector("sha256/group.bin");
export const key = vector("sha256/member.bin");

/** Fixed, because the time to verify varies a little with the signature. */
export const message = createHash("sha512").update("message").digest();
export const entropy = createHash("sha256").update("entropy").digest();

const answers = JSON.parse(readFileSync(join(ROOT, "tests/vectors/daa/known-answers.json")));
const joined = answers.softwareJoin;
const fromHex = (...pieces) => Buffer.from(pieces.join(""), "hex");

/** The software signer's join in DAA's known answers. */
export const daa = {
  group: fromHex(answers.issuer.public),
  issuerKey: fromHex(answers.issuer.secret),
  issuerName: fromHex(joined.issuerName),
  counter: joined.cnt,
  seed: fromHex(joined.daaSeed),
  key: fromHex(joined.sk),
  endorsementKey: fromHex(joined.ekSecret),
  challenge: fromHex("01", joined.issuerNonce, joined.blob, joined.secret),
  credential: fromHex(joined.credential),
  issued: fromHex(joined.credential, joined.credentialProof),
};
