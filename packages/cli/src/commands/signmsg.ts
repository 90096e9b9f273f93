import type { CommandDefinition } from "../command.js";
import type { FileArgument } from "../inputs.js";
import { checkPrecomputation, type IntelFlags, intelOptions, logFiles } from "../intel.js";
import { fileOption } from "../options.js";
import { type SignRequest, signToFile } from "../signing.js";

interface SignmsgFlags extends IntelFlags {
  mprivkey: FileArgument;
  mprecmpi?: FileArgument;
}

export const signmsg: CommandDefinition<SignmsgFlags> = {
  name: "signmsg",
  summary: "sign, with the flags and default files of Intel's signmsg",
  options: intelOptions(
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
    const request: SignRequest = {
      group: flags.gpubkey,
      key: flags.mprivkey,
      ca: flags.capubkey,
      sigRl: flags.sigrl,
      message: flags.msg ?? flags.msgfile ?? "",
      basename: flags.bsn ?? flags.bsnfile,
      out: flags.sig,
      approve(member) {
        if (flags.mprecmpi)
          checkPrecomputation(
            "memberPrecomputation",
            flags.mprecmpi,
            member.exportPrecomputation(),
            inputs,
          );
      },
    };
    await signToFile(request, inputs).finally(() => logFiles(flags, inputs));
    return 0;
  },
};
