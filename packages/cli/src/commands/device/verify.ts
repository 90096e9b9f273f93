import { createVerifier, explainResult } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../../arguments/command.js";
import {
  type EnvelopeFlags,
  envelopeOptions,
  groupOption,
  type MessageFlags,
  messageOf,
  messageOptions,
} from "../../arguments/common-flags.js";
import { requiredFileOption } from "../../arguments/options.js";
import { forGroup, withDevice } from "../../device/connection.js";
import { costReport } from "../../device/reports.js";
import { type TargetFlags, targetOptions } from "../../device/target.js";
import { EXIT_CODES, Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { EPID } from "../../schemes/epid.js";
import { explainVerdict } from "../../signatures/hints.js";
import { verdictLines, withStatusOnFailure } from "../../signatures/verdicts.js";
import {
  readSignedMessage,
  readVerifierFiles,
  type VerifierFlags,
  verifierOptions,
} from "../../signatures/verifying.js";
import { factLines, printLines } from "../../terminal/printing.js";

interface VerifyFlags extends VerifierFlags, MessageFlags, EnvelopeFlags, TargetFlags {
  sig: FileArgument;
}

/** The SDK verifies too. It finds bad files at once, and has the words for the device's code. */
async function verifyOnDevice(flags: VerifyFlags, inputs: Inputs): Promise<number> {
  EPID.nonceOf(flags.nonce);
  const text = messageOf(flags);
  const group = inputs.read("group", flags.group);
  const { listsFirst: _, ...files } = readVerifierFiles(group, flags, inputs);
  const signed = readSignedMessage(flags.sig, text, inputs);
  const { signature, message } = signed;
  const verifier = await createVerifier(files);
  const target = forGroup(flags, group);
  const { reason, status, cost } = await withDevice(
    target,
    inputs,
    async ({ device, identity, step }) => {
      const [{ result, status, ticks }, counters] = await step("verifying", () =>
        device.verify({ ...files, signature, message }),
      );
      return {
        reason: explainResult(result).reason,
        status,
        cost: costReport(ticks, identity, counters),
      };
    },
  );

  const expected = verifier.verify(signature, message);
  // Firmware for FP256BN finds the other curve's signatures malformed, and cannot say why.
  const agrees =
    expected.reason === "file-curve" ? status === "malformed" : reason === expected.reason;
  if (!agrees) {
    const cause = `the device's verdict is ${reason}, but the SDK's is ${expected.reason}`;
    throw new Failure(
      "unavailable",
      cause,
      "suspect the device; if it is sound, please report this",
    );
  }
  const verdict = await explainVerdict(EPID, files, signed, expected);
  printLines(
    flags.json
      ? [JSON.stringify({ ...verdict, ...cost.data })]
      : [...verdictLines(verdict), ...factLines(cost.facts)],
  );
  return EXIT_CODES[verdict.status];
}

export const verify: CommandDefinition<VerifyFlags> = {
  name: "verify",
  summary: "have the firmware verify a signature, and report what that cost",
  options: () => [
    groupOption(),
    requiredFileOption("--sig <file>", "the signature"),
    ...messageOptions(),
    ...envelopeOptions(),
    ...verifierOptions().filter(({ long }) => long !== "--lists-first"),
    ...targetOptions(),
  ],
  help: `
It prints and exits as anonattest verify does. The device uses only these files,
and needs no provisioning.

Example:
  anonattest device verify --group pubkey.bin --sig sig.bin --msg hello \\
    --accelerator engine`,

  run: (flags, inputs) =>
    withStatusOnFailure(inputs, flags.json, () => verifyOnDevice(flags, inputs)),
};
