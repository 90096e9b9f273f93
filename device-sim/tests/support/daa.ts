// The DAA group of the known answers under the vectors' CA, and devices that join it.

import { createCa, createHost, createIssuer, createVerifier } from "@anonattest/sdk/daa";
import { expect } from "vitest";
import { ca, vector } from "../../../tests/support/vectors.js";
import { daa } from "../../scripts/report/inputs.mjs";

export const authority = await createCa({ key: vector("ca-secret.bin") });
export const group = authority.sign("group", daa.group);
export const issuer = await createIssuer({ group, key: daa.issuerKey, admit: () => true });

export const basename = "example.org";
export const message = "temperature=21.5";
export const nonce = Buffer.from("verifier's nonce");

const TERMS = { group, basenames: [basename], seed: Uint8Array.from(Array(32).keys()) };
export const WHOLE = { ...TERMS, ca, issuerName: "Example Issuer" };
export const SIGNER = { ...WHOLE, ca: undefined, signerOnly: true };
export const FACTORY = { ...TERMS, ca, key: daa.key, credential: daa.credential };

/** Has a device or a host sign, and returns the SDK's verdict, which must be "valid". */
export async function expectSigns(signer, { of = group, text = message, ...options } = {}) {
  const signed = await signer.sign(text, options);
  const signature = signed.signature ?? signed;
  const { nonce, ...terms } = options;
  const verifier = await createVerifier({ group: of, ...terms });
  const verdict = verifier.verify(signature, text, { nonce });
  expect(verdict.status).toBe("valid");
  return { ...verdict, signature };
}

/** Returns what then signs: the device, or its host. */
export async function joinGroup(device, { signerOnly }) {
  const member = signerOnly ? await createHost({ group, signer: device.daa }) : device.daa;
  await member.join(issuer);
  return member;
}

export async function enrol(device, terms) {
  await device.daa.provision(terms);
  return joinGroup(device, terms);
}
