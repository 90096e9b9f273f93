/** What the issuer's and the device's commands for a join share. */

import { AnonattestError, createIssuer, type Issuer } from "@anonattest/sdk/epid";
import { fileOption } from "../arguments/options.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

export const JOIN_NONCE_BYTES = 32;

export const issuerKeyOption = () =>
  fileOption("--issuer-key <file>", "the issuer's private key (issuer-key.bin)");
export const nonceOption = () =>
  fileOption("--nonce-file <file>", "the issuer's nonce for this join");

export function readNonce(file: FileArgument, inputs: Inputs): Uint8Array {
  const nonce = inputs.read("secret", file);
  if (nonce.length === JOIN_NONCE_BYTES) return nonce;
  throw new AnonattestError("key-size", {
    input: "secret",
    explanation: `a nonce has ${JOIN_NONCE_BYTES} bytes, but this has ${nonce.length}`,
    hint: "make one with anonattest issuer nonce",
  });
}

/** The caller wipes the issuer. */
export async function loadIssuer(
  group: Uint8Array,
  keyFile: FileArgument,
  inputs: Inputs,
): Promise<Issuer> {
  const key = inputs.read("issuerKey", keyFile, "key");
  return createIssuer({ group, key }).finally(() => key.fill(0));
}
