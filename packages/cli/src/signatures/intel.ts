/** What `verifysig` and `signmsg` share: the flags and default files of Intel's tools. */

import { CURVE_NAMES } from "@anonattest/api/basics";
import { AnonattestError, curveOf } from "@anonattest/sdk/epid";
import { Option } from "commander";
import { fileOption, textOptions } from "../arguments/options.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

export interface IntelFlags {
  sig: FileArgument;
  msg?: string;
  msgfile?: FileArgument;
  bsn?: string;
  bsnfile?: FileArgument;
  gpubkey: FileArgument;
  capubkey: FileArgument;
  sigrl?: FileArgument;
  verbose?: boolean;
}

export function intelOptions(signatureDescription: string, ...ownOptions: Option[]): Option[] {
  return [
    fileOption("-s, --sig <file>", signatureDescription, "sig.dat"),
    ...textOptions("-m, --msg", "-M, --msgfile", "the message (default: empty)"),
    ...textOptions("-b, --bsn", "-B, --bsnfile", "the basename (default: a random base)"),
    fileOption("-g, --gpubkey <file>", "the signed group public key", "pubkey.bin"),
    fileOption("-c, --capubkey <file>", "the CA certificate", "cacert.bin"),
    fileOption("-S, --sigrl <file>", "revoked signatures"),
    ...ownOptions,
    new Option("-v, --verbose", "name the files that were read"),
  ];
}

export function logFiles(flags: IntelFlags, inputs: Inputs): void {
  if (flags.verbose) for (const file of inputs.files) process.stderr.write(`read ${file}\n`);
}

/**
 * Nothing authenticates a precomputation file, and a forged one would let forgeries pass. So it is
 * only compared with the values computed afresh. Both copies are wiped: a member's are secret.
 */
export function checkPrecomputation(
  kind: "memberPrecomputation" | "verifierPrecomputation",
  file: FileArgument,
  fresh: Uint8Array,
  inputs: Inputs,
): void {
  try {
    const stored = inputs.read(kind, file);
    const difference = fresh.reduce((bits, byte, i) => bits | (byte ^ (stored[i] ?? 0)), 0);
    const [found, needed] = [stored, fresh].map((bytes) => CURVE_NAMES[curveOf(bytes)]);
    stored.fill(0);
    if (stored.length === fresh.length && difference === 0) return;
    if (found !== needed) {
      const explanation = `this is a file on ${found}, but ${needed} is needed here`;
      throw new AnonattestError("file-curve", { input: kind, explanation });
    }
    const explanation = "the stored pairing values are not those of this key";
    throw new AnonattestError("precomputation", { input: kind, explanation });
  } finally {
    fresh.fill(0);
  }
}
