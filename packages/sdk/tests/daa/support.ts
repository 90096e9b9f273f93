import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHost, createIssuer, createMember, createSoftwareSigner } from "@anonattest/sdk/daa";
import { ROOT } from "../../../../scripts/run.mjs";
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

/** A new group, whose issuer admits everyone, and one member of it. */
export async function newGroup(options = {}) {
  const issuer = await createIssuer({ admit: () => true, ...options });
  const { group } = issuer;
  const key = issuer.issueKey();
  return { issuer, group, key, member: await createMember({ group, key }) };
}

/** A host that has not yet joined, and its signer. */
export async function newHost(group) {
  const signer = await createSoftwareSigner({ issuerName: "Example Issuer" });
  return { signer, host: await createHost({ group, signer }) };
}
