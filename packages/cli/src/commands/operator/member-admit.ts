import { readCertificateFiles } from "../../arguments/certificates.js";
import { GROUP_NAME } from "../../arguments/command.js";
import { parseToken, readToken, type TokenFlags } from "../../arguments/enrolment-token.js";
import {
  fileOption,
  repeatedFileOption,
  requiredFileOption,
  singleOption,
} from "../../arguments/options.js";
import { inapplicable } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import { checkOutput, isStandardOutput, writeOutput } from "../../files/outputs.js";
import {
  type Context,
  type OperatorCommand,
  type Outcome,
  openGroup,
} from "../../operator/definition.js";
import { showPath } from "../../terminal/escaping.js";

interface AdmitFlags extends TokenFlags {
  request: FileArgument;
  out: FileArgument;
  certificate?: FileArgument[];
}

interface Application {
  name: string;
  token: string | undefined;
  message: Uint8Array;
}

async function challenge(
  { flags: { certificate, request, out }, inputs, client }: Context<AdmitFlags>,
  { name, token, message: hello }: Application,
): Promise<Outcome> {
  inputs.rename(request, "hello");
  const certificates =
    certificate && (await readCertificateFiles("certificates", certificate, inputs));
  await checkOutput(out, "joinChallenge", inputs);
  const begun = await client.beginJoin({ name, hello, token, certificates });
  await writeOutput(out, "joinChallenge", begun.challenge, inputs);
  const { expiresAt } = begun;
  return {
    data: { group: name, wrote: "challenge", file: out.path, expiresAt },
    lines: [
      `wrote the challenge to ${showPath(out.path)}`,
      `run this again with the device's response as --request, before ${expiresAt}`,
    ],
  };
}

async function certify(
  { flags: { out }, inputs, client }: Context<AdmitFlags>,
  { name, token, message: request }: Application,
): Promise<Outcome> {
  await checkOutput(out, "credential", inputs);
  const { credential } = await client.enrol({ name, request, token });
  await writeOutput(out, "credential", credential, inputs);
  // A pipe may not have taken the bytes yet.
  if (!isStandardOutput(out)) credential.fill(0);
  return {
    data: { group: name, wrote: "credential", file: out.path },
    lines: [`wrote the credential to ${showPath(out.path)}`],
  };
}

export const memberAdmit: OperatorCommand<AdmitFlags> = {
  name: "admit",
  summary: "answer a device's join request, where there is no network",
  operand: GROUP_NAME,
  options: () => [
    requiredFileOption("--request <file>", "a join request, or a DAA hello or response"),
    requiredFileOption("--out <file>", "for the credential, or a hello's challenge"),
    singleOption("--token <hex>", "the device's enrolment token", parseToken).conflicts(
      "tokenFile",
    ),
    fileOption("--token-file <file>", "the same, in a file"),
    repeatedFileOption(
      "--certificate <file>",
      "DAA: that of the endorsement key; repeat it for intermediates",
    ),
  ],
  help: `
A token is also its join's nonce: the device takes the file as --nonce-file. A
DAA signer takes two runs, for its hello and then its response, and needs no
token if its endorsement key is allowed. A repeat gets the same credential.

Example:
  anonattest member admit sensors --token-file token.txt \\
    --request request.bin --out credential.bin --data authority`,

  async run(context, name) {
    const { flags, inputs } = context;
    const { scheme } = await openGroup(context, name);
    const token = readToken(flags, inputs);
    const daaKinds = scheme === "daa" ? (["joinHello", "joinResponse"] as const) : [];
    const { kind, bytes } = inputs.readOneOf(
      ["joinRequest", ...daaKinds],
      flags.request,
      "request",
    );
    if (kind === "joinRequest" && flags.certificate) {
      const reason = "only a DAA signer's hello names an endorsement key";
      throw inapplicable("--certificate", reason, "admit this device by a token");
    }
    return (kind === "joinHello" ? challenge : certify)(context, { name, token, message: bytes });
  },
};
