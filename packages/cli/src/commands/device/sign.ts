import type { CommandDefinition } from "../../arguments/command.js";
import {
  basenameOf,
  groupOption,
  jsonOption,
  keyOption,
  messageOf,
} from "../../arguments/common-flags.js";
import { signWithDaa } from "../../device/daa/signing.js";
import { refuseForEpid } from "../../device/enrolment.js";
import { signOnNewDevice, signOnProvisionedDevice } from "../../device/signing.js";
import { hasTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument } from "../../files/argument.js";
import type { Inputs } from "../../files/inputs.js";
import { reportStreamBeside } from "../../files/outputs.js";
import { type SignerFlags, signerOptions } from "../../signatures/signing.js";
import { printReport, type Report } from "../../terminal/printing.js";

interface SignFlags extends SignerFlags, TargetFlags {
  group?: FileArgument;
  key?: FileArgument;
}

function checkFlags(flags: SignFlags): void {
  const { group, key, ca, credential } = flags;
  if (!hasTarget(flags)) {
    if (group && key) return;
    const hint = "give --group and --key, or name a device with --port, --socket or --flash";
    throw new Failure("usage", `${key ? "--group" : "--key"} is missing`, hint);
  }
  if (credential) {
    throw new Failure("usage", "--credential is for a new simulated device", "leave it out");
  }
  if (ca && !group) {
    const hint = "leave it out: the device checks lists with its own CA";
    throw new Failure("usage", "--ca needs --group", hint);
  }
  if (flags.nonce && !group) {
    throw new Failure("usage", "--nonce needs --group", "give the device's group of ECC-DAA");
  }
}

async function signAsAsked(flags: SignFlags, inputs: Inputs): Promise<Report> {
  const { key, credential, raw, ca, sigRl, out } = flags;
  const request = { ca, sigRl, out, message: messageOf(flags), basename: basenameOf(flags) };
  checkFlags(flags);
  const group = flags.group && (await inputs.readGroup(flags.group, flags)).group;
  const nonce = inputs.scheme.nonceOf(flags.nonce, raw);
  if (group && inputs.scheme.name === "daa") {
    return signWithDaa({ ...request, group, key, credential, nonce, raw }, flags, inputs);
  }
  refuseForEpid({ "--credential": credential });
  if (!key) return signOnProvisionedDevice({ ...request, group }, flags, inputs);
  if (group && !hasTarget(flags)) return signOnNewDevice({ ...request, group, key }, flags, inputs);
  const cause = "--key is for a new simulated device, but this one has its own";
  throw new Failure("usage", cause, "leave it out; anonattest device provision stores a key");
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "have the firmware sign a message, and report what that cost",
  options: () => [
    groupOption().makeOptionMandatory(false),
    keyOption(),
    ...signerOptions(),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
With --group and --key, a new simulated Cortex-M0+ is provisioned and signs. The
cycles are modelled, and count the signing command alone.

With --port, --socket or --flash, the device signs with its own key and its
stored SigRL, which --sig-rl replaces first. --group then checks the signature.
ECC-DAA always needs --group. For a device that is the secure signer alone,
--key is the file that device join wrote.

Example:
  anonattest device sign --flash lamp.flash --accelerator engine \\
    --msg hello --out sig.bin`,

  async run(flags, inputs) {
    printReport(await signAsAsked(flags, inputs), flags.json, reportStreamBeside(flags.out));
    return 0;
  },
};
