import type { CommandDefinition } from "../arguments/command.js";
import { fileOption } from "../arguments/options.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { writeOutput } from "../files/outputs.js";
import {
  checkPrecomputation,
  type IntelFlags,
  intelOptions,
  logFiles,
} from "../signatures/intel.js";
import { readSignerFiles, withMember } from "../signatures/signing.js";

interface SignmsgFlags extends IntelFlags {
  mprivkey: FileArgument;
  mprecmpi?: FileArgument;
}

async function signToFile(flags: SignmsgFlags, inputs: Inputs): Promise<void> {
  const group = inputs.read("group", flags.gpubkey);
  const request = {
    ca: flags.capubkey,
    sigRl: flags.sigrl,
    message: flags.msg ?? flags.msgfile ?? "",
    basename: flags.bsn ?? flags.bsnfile,
  };
  const { ca, sigRl, message, basename } = readSignerFiles(request, inputs);
  const key = inputs.read("key", flags.mprivkey);
  await withMember({ group, key, ca, sigRl }, async (member) => {
    if (flags.mprecmpi) {
      const fresh = member.exportPrecomputation();
      checkPrecomputation("memberPrecomputation", flags.mprecmpi, fresh, inputs);
    }
    await writeOutput(flags.sig, "signature", member.sign(message, { basename }), inputs);
  });
}

export const signmsg: CommandDefinition<SignmsgFlags> = {
  name: "signmsg",
  summary: "sign, with the flags and default files of Intel's signmsg",
  options: () =>
    intelOptions(
      "where the signature goes",
      fileOption("-k, --mprivkey <file>", "the private key", "mprivkey.dat"),
      fileOption("-p, --mprecmpi <file>", "pairing values, which must be this key's"),
    ),
  help: `
Exit codes are those of sign. Unlike Intel's tool, a member that is on the
SigRL writes nothing, and exits 4.

Example:
  anonattest signmsg -k thermostat.key -S sigrl.bin -m hello`,

  async run(flags, inputs) {
    await signToFile(flags, inputs).finally(() => logFiles(flags, inputs));
    return 0;
  },
};
