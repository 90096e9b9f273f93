import type { CommandDefinition } from "../command.js";
import type { FileArgument } from "../inputs.js";
import {
  type BasenameFlags,
  basenameOf,
  basenameOptions,
  caOption,
  envelopeOptions,
  fileOption,
  groupOption,
  type MessageFlags,
  messageOf,
  messageOptions,
  requiredFileOption,
} from "../options.js";
import { signToFile } from "../signing.js";

interface SignFlags extends MessageFlags, BasenameFlags {
  group: FileArgument;
  key: FileArgument;
  ca?: FileArgument;
  sigRl?: FileArgument;
  out: FileArgument;
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "sign a message as an anonymous member of a group",
  options: [
    groupOption(),
    requiredFileOption("--key <file>", "the private key: plain, split or compressed"),
    ...messageOptions(),
    ...envelopeOptions(),
    ...basenameOptions("be linkable under this basename"),
    caOption(),
    fileOption("--sig-rl <file>", "prove that this member is not on the list"),
    requiredFileOption("--out <file>", 'where the signature goes ("-" for a pipe)'),
  ],
  help: `
A member that is on the SigRL writes nothing, and exits 4. Give --ca with
--sig-rl: whoever can change the list can test who signed earlier.

Example:
  anonattest sign --group pubkey.bin --ca cacert.bin --sig-rl sigrl.bin \\
    --key thermostat.key --msg hello --out sig.bin`,

  async run({ group, key, ca, sigRl, out, ...flags }, inputs) {
    const message = messageOf(flags);
    const basename = basenameOf(flags);
    await signToFile({ group, key, ca, sigRl, message, basename, out }, inputs);
    return 0;
  },
};
