import type { CommandDefinition } from "../arguments/command.js";
import { basenameOf, groupOption, keyOption, messageOf } from "../arguments/common-flags.js";
import { Failure, inapplicable } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { writeOutput } from "../files/outputs.js";
import { isTpmKey, TPM_KEY_NAME } from "../formats/tpm-key.js";
import type { GroupFiles, Terms } from "../schemes/scheme.js";
import { readSignerFiles, type SignerFlags, signerOptions } from "../signatures/signing.js";
import { type TpmFlags, tpmOptions } from "../tpm/signer.js";
import { signWithTpm } from "../tpm/signing.js";

interface SignFlags extends SignerFlags, TpmFlags {
  group: FileArgument;
  key: FileArgument;
}

async function signWithKey(
  files: GroupFiles,
  message: string | Uint8Array,
  terms: Terms,
  flags: SignFlags,
  inputs: Inputs,
): Promise<Uint8Array> {
  const credential = inputs.readOptional("credential", flags.credential);
  const key = inputs.read("key", flags.key);
  if (isTpmKey(key)) {
    throw new Failure("usage", `${flags.key} is ${TPM_KEY_NAME}, and needs its TPM`, "add --tpm");
  }
  const member = await inputs.scheme.createMember({ ...files, key, credential }).finally(() => {
    key.fill(0);
    credential?.fill(0);
  });
  try {
    return member.sign(message, terms);
  } finally {
    member.wipe();
  }
}

function signerOf({ tpm, credential, endorsementPasswordFile }: SignFlags, { scheme }: Inputs) {
  if (tpm === undefined) {
    if (!endorsementPasswordFile) return signWithKey;
    throw new Failure("usage", `${endorsementPasswordFile.flag} needs --tpm`, "leave it out");
  }
  if (scheme.name !== "daa") {
    throw inapplicable("--tpm", "this is an EPID group", "a TPM signs in a group of ECC-DAA");
  }
  if (!credential) return signWithTpm;
  throw inapplicable(credential.flag, `${TPM_KEY_NAME} holds its credential`, "leave it out");
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "sign a message as an anonymous member of a group",
  options: () => [
    groupOption(),
    keyOption().makeOptionMandatory(),
    ...signerOptions(),
    ...tpmOptions("DAA: sign with this TPM"),
  ],
  help: `
The group file names its scheme and curve. An EPID member that is on the SigRL
writes nothing, and exits 4. Give --ca with --sig-rl: whoever can change the
list can test who signed earlier. With --tpm, --key is the file that
anonattest tpm join wrote.

Example:
  anonattest sign --group pubkey.bin --ca cacert.bin --sig-rl sigrl.bin \\
    --key thermostat.key --msg hello --out sig.bin`,

  async run(flags, inputs) {
    const { ca, sigRl, raw } = flags;
    const request = { ca, sigRl, message: messageOf(flags), basename: basenameOf(flags) };
    const { scheme, group } = await inputs.readGroup(flags.group, flags);
    const nonce = scheme.nonceOf(flags.nonce, raw);
    const signWith = signerOf(flags, inputs);
    const { message, basename, ...files } = readSignerFiles(request, inputs);
    const terms = { basename, nonce, raw };
    const signature = await signWith({ group, ...files }, message, terms, flags, inputs);
    await writeOutput(flags.out, "signature", signature, inputs);
    return 0;
  },
};
