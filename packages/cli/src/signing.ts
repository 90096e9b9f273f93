/** What `sign` and `signmsg` share. */

import { createMember, type Member } from "@anonattest/sdk/epid";
import type { FileArgument, Inputs, TextArgument } from "./inputs.js";
import { writeOutput } from "./outputs.js";

export interface SignRequest {
  group: FileArgument;
  key: FileArgument;
  ca: FileArgument | undefined;
  sigRl: FileArgument | undefined;
  message: TextArgument;
  basename: TextArgument | undefined;
  out: FileArgument;
  /** A further check of the loaded member, which throws to refuse. */
  approve?(member: Member): void;
}

/** Writes nothing unless there is a whole signature. */
export async function signToFile(request: SignRequest, inputs: Inputs): Promise<void> {
  const group = inputs.read("group", request.group);
  const ca = inputs.readOptional("ca", request.ca);
  const sigRl = inputs.readOptional("sigRl", request.sigRl);
  const message = inputs.readText("message", request.message);
  const basename = inputs.readOptionalText("basename", request.basename);
  const key = inputs.read("key", request.key);
  const member = await createMember({ group, key, ca, sigRl }).finally(() => key.fill(0));
  try {
    request.approve?.(member);
    await writeOutput(request.out, "signature", member.sign(message, { basename }), inputs);
  } finally {
    member.wipe();
  }
}
