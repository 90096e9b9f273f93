import { createTpmSigner } from "@anonattest/sdk/daa";
import { onTestFinished } from "vitest";
import { joined } from "../../../../tests/support/forms.ts";
import { fromHex, toHex } from "../../../../tests/support/vectors.ts";
import { CC } from "../../src/daa/tpm/constants.ts";

const hex32 = (value) => value.toString(16).padStart(8, "0");

/** A command or a reply, from its tag, its code and the hex of the rest. */
export function frame(tag, code, body = "") {
  const bytes = fromHex(body.replaceAll(" ", ""));
  return joined(fromHex(tag + hex32(10 + bytes.length) + hex32(code)), bytes);
}

export const refusal = (code) => frame("8001", code);
export const codeIn = (bytes) => Buffer.from(bytes).readUInt32BE(6);
export const nameOf = (command) => Object.keys(CC).find((name) => CC[name] === codeIn(command));
/** In hex: the one that a reply begins with, or that a command names first. */
export const handleIn = (bytes) => toHex(bytes.subarray(10, 14));

/** A signer that is closed when the test ends. */
export async function newSigner(tpm, options = {}) {
  const signer = await createTpmSigner({ tpm, issuerName: "Example Issuer", ...options });
  onTestFinished(() => signer.close());
  return signer;
}

/** What a promise rejects with. */
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("nothing was thrown")),
    (error) => error,
  );
