/** The issuer's side of a join that goes through files. */

import type { CommandDefinition, CommandHeading } from "../arguments/command.js";
import { groupOption } from "../arguments/common-flags.js";
import { requiredFileOption } from "../arguments/options.js";
import type { FileArgument } from "../files/argument.js";
import { writeOutput } from "../files/outputs.js";
import {
  issuerKeyOption,
  JOIN_NONCE_BYTES,
  loadIssuer,
  nonceOption,
  readNonce,
} from "../signatures/joining.js";

export const issuer: CommandHeading = {
  name: "issuer",
  summary: "admit a device to a group: give it a nonce, then a credential",
  help: `
The device's side is anonattest device join.`,
};

export const issuerNonce: CommandDefinition<{ out: FileArgument }> = {
  name: "nonce",
  summary: "make a fresh nonce for one join",
  options: () => [requiredFileOption("--out <file>", "a new file for the nonce")],
  help: `
Example:
  anonattest issuer nonce --out nonce.bin`,

  async run({ out }, inputs) {
    await writeOutput(
      out,
      "secret",
      crypto.getRandomValues(new Uint8Array(JOIN_NONCE_BYTES)),
      inputs,
    );
    return 0;
  },
};

type CredentialFlags = Record<
  "group" | "issuerKey" | "nonceFile" | "request" | "out",
  FileArgument
>;

export const issuerCredential: CommandDefinition<CredentialFlags> = {
  name: "credential",
  summary: "check a device's join request, and answer it with a credential",
  options: () => [
    groupOption(),
    issuerKeyOption().makeOptionMandatory(),
    nonceOption().makeOptionMandatory(),
    requiredFileOption("--request <file>", "the device's answer to that nonce"),
    requiredFileOption("--out <file>", "a new file for the credential"),
  ],
  help: `
Nothing records the nonces that were used: accept each only once.

Example:
  anonattest issuer credential --group pubkey.bin --issuer-key issuer-key.bin \\
    --nonce-file nonce.bin --request request.bin --out credential.bin`,

  async run(flags, inputs) {
    const group = inputs.read("group", flags.group);
    const nonce = readNonce(flags.nonceFile, inputs);
    const request = inputs.read("joinRequest", flags.request, "request");
    const issuer = await loadIssuer(group, flags.issuerKey, inputs);
    try {
      await writeOutput(flags.out, "credential", issuer.issueCredential(request, nonce), inputs);
      return 0;
    } finally {
      issuer.wipe();
    }
  },
};
