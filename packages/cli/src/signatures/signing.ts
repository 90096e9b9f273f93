/** What `sign`, `signmsg` and `device sign` share. */

import { createMember, type Member, type MemberOptions } from "@anonattest/sdk/epid";
import type { Option } from "commander";
import {
  type BasenameFlags,
  basenameOptions,
  caOption,
  type EnvelopeFlags,
  envelopeOptions,
  type MessageFlags,
  messageOptions,
} from "../arguments/common-flags.js";
import { fileOption, requiredFileOption } from "../arguments/options.js";
import type { FileArgument, TextArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";

export interface SignerFlags extends MessageFlags, BasenameFlags, EnvelopeFlags {
  credential?: FileArgument;
  ca?: FileArgument;
  sigRl?: FileArgument;
  out: FileArgument;
}

/** The options behind SignerFlags. */
export function signerOptions(): Option[] {
  return [
    fileOption("--credential <file>", "DAA: the credential of a bare secret key"),
    ...messageOptions(),
    ...envelopeOptions(),
    ...basenameOptions("be linkable under this basename"),
    caOption(),
    fileOption("--sig-rl <file>", "EPID: prove that this member is not on the list"),
    requiredFileOption("--out <file>", 'where the signature goes ("-" for a pipe)'),
  ];
}

export interface SignRequest {
  group: FileArgument;
  key: FileArgument;
  ca: FileArgument | undefined;
  sigRl: FileArgument | undefined;
  message: TextArgument;
  basename: TextArgument | undefined;
  out: FileArgument;
}

/** All but the group and the key. Every signing command reads them in this order, between those. */
export function readSignerFiles(
  request: Pick<SignRequest, "ca" | "sigRl" | "message" | "basename">,
  inputs: Inputs,
) {
  return {
    ca: inputs.readOptional("ca", request.ca),
    sigRl: inputs.readOptional("sigRl", request.sigRl),
    message: inputs.readText("message", request.message),
    basename: inputs.readOptionalText("basename", request.basename),
  };
}

/** Lends the EPID member of a key, and then wipes both. */
export async function withMember<Value>(
  options: MemberOptions & { key: Uint8Array },
  use: (member: Member) => Promise<Value>,
): Promise<Value> {
  let member: Member | undefined;
  try {
    member = await createMember(options);
    return await use(member);
  } finally {
    options.key.fill(0);
    member?.wipe();
  }
}
