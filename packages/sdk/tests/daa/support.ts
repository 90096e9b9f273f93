import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createHost,
  createIssuer,
  createMember,
  createSoftwareSigner,
  curveOf,
} from "@anonattest/sdk/daa";
import { ROOT } from "../../../../scripts/run.mjs";
import { on } from "../../../../tests/support/curves.ts";
import { joined } from "../../../../tests/support/forms.ts";
import { fromHex } from "../../../../tests/support/vectors.ts";

export const vectorPath = (name) => join(ROOT, "tests/vectors/daa", name);
export const vector = (name) => new Uint8Array(readFileSync(vectorPath(name)));
export const fixture = (name) =>
  new Uint8Array(readFileSync(join(import.meta.dirname, "format-1", name)));

/** known-answers.json, with its hex as bytes. */
export const known = JSON.parse(
  readFileSync(vectorPath("known-answers.json"), "utf8"),
  (name, value) => (typeof value === "string" && name !== "why" ? fromHex(value) : value),
);
export const issuedIn = ({ credential, credentialProof }) => joined(credential, credentialProof);

export const statuses = (verdicts) => verdicts.map(({ status }) => status);
export const secretOf = (key) => key.slice(44, 76);

/** Sizes on one curve, and the files that are a header, if the curve has one, and bare values. */
export function daaOn(curve) {
  const header = (kind) => on(curve, [], [...fromHex("ffffffffffff4441"), 1, kind, 2, 0]);
  const bareList = (kind, ...entries) => joined(header(kind === "privRl" ? 11 : 12), ...entries);
  return {
    bareList,
    roguesOf: (...keys) => bareList("privRl", ...keys.map(secretOf)),
    bareKeyOf: (key) => joined(header(19), secretOf(key)),
    /** What a join's message begins with, and where the endorsement key lies in a hello. */
    head: on(curve, 1, 12),
    endorsementAt: on(curve, 91, 60),
    groupKeyBytes: on(curve, 258, 204),
    signatureBytes: on(curve, 356, 300),
  };
}

/** A new group, whose issuer admits everyone, and one member of it. */
export async function newGroup(options = {}) {
  const issuer = await createIssuer({ admit: () => true, ...options });
  const { group } = issuer;
  const key = issuer.issueKey();
  return { issuer, group, key, member: await createMember({ group, key }) };
}

/** A host that has not yet joined, and its signer. */
export async function newHost(group) {
  const signer = await createSoftwareSigner({
    curve: curveOf(group),
    issuerName: "Example Issuer",
  });
  return { signer, host: await createHost({ group, signer }) };
}
