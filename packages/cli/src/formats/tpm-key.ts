/** What a host stores for a key that stays in its TPM. docs/tpm.md defines the format. */

import { AnonattestError } from "@anonattest/sdk/epid";

const FORMAT = "anonattest-tpm-key";
const VERSION = 1;
export const MAX_COUNTER = 0xffff_ffff;
export const MAX_ISSUER_NAME_BYTES = 1024;
/** Room for the longest name, with every byte of it escaped. */
const MAX_TPM_KEY_BYTES = 16 * 1024;
export const TPM_KEY_NAME = "a TPM's key file";

export interface TpmKey {
  /** With the counter, it has the TPM derive the same key again. */
  readonly issuerName: string;
  readonly counter: number;
  /** The host's state, which holds the credential. */
  readonly state: Uint8Array;
}

export function encodeTpmKey({ issuerName, counter, state }: TpmKey): Uint8Array {
  const encoded = Buffer.from(state).toString("base64");
  const fields = { format: FORMAT, version: VERSION, issuerName, counter, state: encoded };
  return Buffer.from(`${JSON.stringify(fields, undefined, 2)}\n`);
}

/** Also if it is damaged, or of a later version. */
export function isTpmKey(file: Uint8Array): boolean {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  return file.length <= MAX_TPM_KEY_BYTES && bytes.includes(`"${FORMAT}"`);
}

function fieldsOf(file: Uint8Array): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(file)));
  } catch {
    return {};
  }
}

function isCounter(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_COUNTER;
}

/** The state is not examined. `input` is what the errors call the file. */
export function decodeTpmKey(file: Uint8Array, input: string): TpmKey {
  if (!isTpmKey(file)) {
    const explanation = `this is not ${TPM_KEY_NAME}`;
    const hint = "give the file that anonattest tpm join wrote, or leave out --tpm";
    throw new AnonattestError("file-header", { input, explanation, hint });
  }
  const { version, issuerName, counter, state } = fieldsOf(file);
  if (typeof version === "number" && version !== VERSION) {
    throw new AnonattestError("format-version", { input });
  }
  if (
    version === VERSION &&
    typeof issuerName === "string" &&
    isCounter(counter) &&
    typeof state === "string"
  ) {
    return { issuerName, counter, state: Buffer.from(state, "base64") };
  }
  const explanation = `this is ${TPM_KEY_NAME}, but it is damaged`;
  const hint = "restore it, or run anonattest tpm join again";
  throw new AnonattestError("file-size", { input, explanation, hint });
}
