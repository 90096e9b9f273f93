import { createVerifier } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../command.js";
import { explainVerdict } from "../hints.js";
import type { FileArgument } from "../inputs.js";
import {
  groupOption,
  type MessageFlags,
  messageOf,
  messageOptions,
  requiredFileOption,
} from "../options.js";
import { printVerdict, withStatusOnFailure } from "../verdicts.js";
import {
  readSignedMessage,
  readVerifierFiles,
  type VerifierFlags,
  verifierOptions,
} from "../verifying.js";

export const verify: CommandDefinition<VerifierFlags & MessageFlags & { sig: FileArgument }> = {
  name: "verify",
  summary: "check that an unrevoked member of a group signed a message",
  options: [
    groupOption(),
    requiredFileOption("--sig <file>", "the signature"),
    ...messageOptions(),
    ...verifierOptions(),
  ],
  help: `
The first line of the output is the status, which also sets the exit code:
  0 valid           3 revoked-key         6 list-mismatch   64 wrong usage
  1 invalid         4 revoked-signature   7 untrusted       66 unreadable file
  2 revoked-group   5 revoked-pseudonym   8 malformed

Example:
  anonattest verify --group pubkey.bin --ca cacert.bin --sig-rl sigrl.bin \\
    --sig sig.bin --msg hello`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, flags.json, async () => {
      const text = messageOf(flags);
      const files = readVerifierFiles(flags, inputs);
      const signed = readSignedMessage(flags.sig, text, inputs);
      const verifier = await createVerifier(files);
      const verdict = verifier.verify(signed.signature, signed.message);
      return printVerdict(await explainVerdict(verdict, signed, files), flags.json);
    }),
};
