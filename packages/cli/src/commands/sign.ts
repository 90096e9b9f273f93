import type { CommandDefinition } from "../command.js";
import type { FileArgument } from "../inputs.js";
import { basenameOf, groupOption, keyOption, messageOf } from "../options.js";
import { type SignerFlags, signerOptions, signToFile } from "../signing.js";

interface SignFlags extends SignerFlags {
  group: FileArgument;
  key: FileArgument;
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "sign a message as an anonymous member of a group",
  options: [groupOption(), keyOption().makeOptionMandatory(), ...signerOptions()],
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
