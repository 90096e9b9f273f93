import type { Link } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../arguments/command.js";
import {
  type EnvelopeFlags,
  envelopeNonceOption,
  envelopeOptions,
  groupOption,
  type MessageFlags,
  messageOf,
  messageOptions,
  requireMessage,
} from "../arguments/common-flags.js";
import { bytesOptions, requiredFileOption } from "../arguments/options.js";
import { EXIT_CODES } from "../failure.js";
import type { FileArgument } from "../files/argument.js";
import type { NonceArgument } from "../schemes/scheme.js";
import { explainVerdict } from "../signatures/hints.js";
import { verdictLines, withStatusOnFailure } from "../signatures/verdicts.js";
import {
  readSignedMessage,
  readVerifierFiles,
  type VerifierFlags,
  verifierOptions,
} from "../signatures/verifying.js";
import { printLines } from "../terminal/printing.js";

interface LinkFlags extends VerifierFlags, MessageFlags, EnvelopeFlags {
  sig: FileArgument;
  otherSig: FileArgument;
  otherMsg?: string;
  otherMsgFile?: FileArgument;
  otherMsgHex?: Uint8Array;
  otherMsgBase64?: Uint8Array;
  otherNonce?: NonceArgument;
}

function conclude({ linked, verdicts }: Link, flags: LinkFlags) {
  const failed = verdicts.find(({ status }) => status !== "valid");
  if (failed) {
    const file = failed === verdicts[0] ? flags.sig : flags.otherSig;
    const detail = `${file} is not valid, so the two were not compared`;
    return { status: failed.status, details: [detail, ...verdictLines(failed).slice(1)] };
  }
  if (linked) {
    return {
      status: "linked" as const,
      details: ["one member made both signatures, under one basename"],
    };
  }
  const detail = "both are valid, and they come from different members or share no basename";
  return { status: "unlinked" as const, details: [detail] };
}

export const link: CommandDefinition<LinkFlags> = {
  name: "link",
  summary: "verify two signatures, and tell whether one member made both",
  options: () => [
    groupOption(),
    requiredFileOption("--sig <file>", "one signature"),
    ...messageOptions(),
    ...envelopeOptions(),
    requiredFileOption("--other-sig <file>", "the other signature"),
    ...bytesOptions("--other-msg", "the other message, as UTF-8"),
    envelopeNonceOption("--other-nonce", "DAA: the other nonce (default: that of --nonce)"),
    ...verifierOptions(),
  ],
  help: `
Only signatures made under the same basename can be linked. The first line of
the output is "linked" (exit 0) or "unlinked" (exit 10). If a signature is not
valid, it is that signature's status instead, with the exit code of verify.

Example:
  anonattest link --group pubkey.bin --basename shop.example \\
    --sig monday.sig --msg hello --other-sig friday.sig --other-msg again`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, flags.json, async () => {
      const text = messageOf(flags);
      const otherText = requireMessage(
        flags.otherMsg ?? flags.otherMsgFile ?? flags.otherMsgHex ?? flags.otherMsgBase64,
        "--other-msg",
      );
      const { scheme, group } = await inputs.readGroup(flags.group, flags);
      const nonce = scheme.nonceOf(flags.nonce, flags.raw);
      const otherNonce = scheme.nonceOf(flags.otherNonce, flags.raw) ?? nonce;
      const settings = { ...readVerifierFiles(group, flags, inputs), raw: flags.raw };
      const first = { ...readSignedMessage(flags.sig, text, inputs), nonce };
      const second = { ...readSignedMessage(flags.otherSig, otherText, inputs), nonce: otherNonce };
      const result = (await scheme.createVerifier(settings)).link(first, second);
      result.verdicts = [
        await explainVerdict(scheme, settings, first, result.verdicts[0]),
        await explainVerdict(scheme, settings, second, result.verdicts[1]),
      ];
      const { status, details } = conclude(result, flags);
      printLines(flags.json ? [JSON.stringify({ status, ...result })] : [status, ...details]);
      return status === "linked" ? 0 : EXIT_CODES[status];
    }),
};
