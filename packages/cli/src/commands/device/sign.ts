import type { CommandDefinition } from "../../command.js";
import { printReport, type Report, reportStreamBeside } from "../../device/reports.js";
import { signOnNewDevice, signOnProvisionedDevice } from "../../device/signing.js";
import { hasTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { Failure } from "../../failure.js";
import type { FileArgument, Inputs } from "../../inputs.js";
import { basenameOf, groupOption, jsonOption, keyOption, messageOf } from "../../options.js";
import { EPID } from "../../schemes/epid.js";
import { type SignerFlags, signerOptions } from "../../signing.js";

interface SignFlags extends SignerFlags, TargetFlags {
  group?: FileArgument;
  key?: FileArgument;
}

function signAsAsked(flags: SignFlags, inputs: Inputs): Promise<Report> {
  EPID.nonceOf(flags.nonce);
  const { group, key, ca, sigRl, out } = flags;
  const request = { ca, sigRl, out, message: messageOf(flags), basename: basenameOf(flags) };
  if (!hasTarget(flags)) {
    if (group && key) return signOnNewDevice({ ...request, group, key }, flags, inputs);
    const hint = "give --group and --key, or name a device with --port, --socket or --flash";
    throw new Failure("usage", `${key ? "--group" : "--key"} is missing`, hint);
  }
  if (key) {
    const cause = "--key is for a new simulated device, but this one has its own";
    throw new Failure("usage", cause, "leave it out; anonattest device provision stores a key");
  }
  if (ca && !group) {
    const hint = "leave it out: the device checks lists with its own CA";
    throw new Failure("usage", "--ca needs --group", hint);
  }
  return signOnProvisionedDevice({ ...request, group }, flags, inputs);
}

export const sign: CommandDefinition<SignFlags> = {
  name: "sign",
  summary: "have the firmware sign a message, and report what that cost",
  options: [
    groupOption().makeOptionMandatory(false),
    keyOption(),
    ...signerOptions().filter(({ long }) => long !== "--credential"),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
With --group and --key, a new simulated Cortex-M0+ is provisioned and signs. The
cycles are modelled, and count the signing command alone.

With --port, --socket or --flash, the device signs with its own key and its
stored SigRL, which --sig-rl replaces first. --group then checks the signature.

Example:
  anonattest device sign --flash lamp.flash --accelerator engine \\
    --msg hello --out sig.bin`,

  async run(flags, inputs) {
    printReport(await signAsAsked(flags, inputs), flags.json, reportStreamBeside(flags.out));
    return 0;
  },
};
