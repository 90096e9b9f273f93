import type { CommandDefinition } from "../command.js";
import type { FileArgument, Inputs } from "../inputs.js";
import { basenameOf, groupOption, keyOption, messageOf } from "../options.js";
import { writeOutput } from "../outputs.js";
import type { Member, MemberFiles } from "../schemes/scheme.js";
import { readSignerFiles, type SignerFlags, signerOptions } from "../signing.js";

interface SignFlags extends SignerFlags {
  group: FileArgument;
  key: FileArgument;
}

type GroupFiles = Pick<MemberFiles, "group" | "ca" | "sigRl">;

async function loadMember(files: GroupFiles, flags: SignFlags, inputs: Inputs): Promise<Member> {
  const credential = inputs.readOptional("credential", flags.credential);
  const key = inputs.read("key", flags.key);
  return inputs.scheme.createMember({ ...files, key, credential }).finally(() => {
    key.fill(0);
    credential?.fill(0);
  });
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "sign a message as an anonymous member of a group",
  options: [groupOption(), keyOption().makeOptionMandatory(), ...signerOptions()],
  help: `
The group file says which scheme it is. An EPID member that is on the SigRL
writes nothing, and exits 4. Give --ca with --sig-rl: whoever can change the
list can test who signed earlier.

Example:
  anonattest sign --group pubkey.bin --ca cacert.bin --sig-rl sigrl.bin \\
    --key thermostat.key --msg hello --out sig.bin`,

  async run(flags, inputs) {
    const { raw } = flags;
    const texts = { message: messageOf(flags), basename: basenameOf(flags) };
    const { scheme, group } = await inputs.readGroup(flags.group, flags);
    const nonce = scheme.nonceOf(flags.nonce, raw);
    const request = { ca: flags.ca, sigRl: flags.sigRl, ...texts };
    const { message, basename, ...files } = readSignerFiles(request, inputs);
    const member = await loadMember({ group, ...files }, flags, inputs);
    try {
      const signature = member.sign(message, { basename, nonce, raw });
      await writeOutput(flags.out, "signature", signature, inputs);
      return 0;
    } finally {
      member.wipe();
    }
  },
};
