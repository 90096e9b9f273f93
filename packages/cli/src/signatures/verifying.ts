/** What `verify`, `link`, `verifysig` and `device verify` share. */

import { Option } from "commander";
import {
  type BasenameFlags,
  basenameOf,
  basenameOptions,
  caOption,
  jsonOption,
  listOptions,
} from "../arguments/common-flags.js";
import type { FileArgument, TextArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import type { Evidence } from "../schemes/scheme.js";

export interface VerifierFlags extends BasenameFlags {
  group: FileArgument;
  ca?: FileArgument;
  privRl?: FileArgument | undefined;
  sigRl?: FileArgument | undefined;
  groupRl?: FileArgument;
  verifierRl?: FileArgument | undefined;
  listsFirst?: boolean;
  json?: boolean;
}

/** The options behind VerifierFlags, apart from --group. */
export function verifierOptions(): Option[] {
  return [
    ...basenameOptions("require this basename, and report the pseudonym"),
    caOption(),
    ...listOptions(),
    new Option("--lists-first", "EPID: consult the lists before the signature"),
    jsonOption(),
  ];
}

/** The files that follow the group. */
export function readVerifierFiles(
  group: Uint8Array,
  flags: Omit<VerifierFlags, "group">,
  inputs: Inputs,
) {
  return {
    group,
    ca: inputs.readOptional("ca", flags.ca),
    basename: inputs.readOptionalText("basename", basenameOf(flags)),
    privRl: inputs.readOptional("privRl", flags.privRl),
    sigRl: inputs.readOptional("sigRl", flags.sigRl),
    groupRl: inputs.readOptional("groupRl", flags.groupRl),
    verifierRl: inputs.readOptional("verifierRl", flags.verifierRl),
    listsFirst: flags.listsFirst,
  };
}

export function readSignedMessage(
  signature: FileArgument,
  message: TextArgument,
  inputs: Inputs,
): Evidence {
  return {
    signature: inputs.read("signature", signature),
    message: inputs.readText("message", message),
    fault: inputs.faultOf(signature),
  };
}
