/** The flags that the device's commands share. */

import type { Option } from "commander";
import { requiredFileOption } from "../arguments/options.js";
import { serverOf, serverOption } from "../authority/target.js";
import { type TargetFlags, targetOptions } from "../device/target.js";
import { Failure } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import { type TpmFlags, tpmOptions } from "../tpm/signer.js";

export interface ServerFlags {
  server?: URL;
  json?: boolean;
}

export interface SignerFlags extends TpmFlags, TargetFlags {
  state: FileArgument;
  signerOnly?: boolean;
}

export const authorityOption = () => serverOption("the authority (default: $ANONATTEST_SERVER)");

export const stateOption = (description: string) =>
  requiredFileOption("--state <file>", description);

export const under = (heading: string, options: Option[]) =>
  options.map((option) => option.helpGroup(heading));

export function signerOptions(...more: Option[]): Option[] {
  const tpm = tpmOptions("a TPM").map((option) => option.conflicts(["port", "socket", "flash"]));
  return under("Where the key is, if not in --state:", [...tpm, ...targetOptions(), ...more]);
}

export function requireServer(flags: ServerFlags, alternative?: string): URL {
  const url = serverOf(flags);
  if (url) return url;
  const hint = "give --server URL or set ANONATTEST_SERVER";
  throw new Failure("usage", "no server is named", alternative ? `${hint}; ${alternative}` : hint);
}
