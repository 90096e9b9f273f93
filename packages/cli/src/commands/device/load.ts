import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { requiredFileOption } from "../../arguments/options.js";
import { withDevice } from "../../device/connection.js";
import { loadList } from "../../device/enrolment.js";
import { requireTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import type { FileArgument } from "../../files/argument.js";
import { describeList, printReport } from "../../terminal/printing.js";

export const load: CommandDefinition<TargetFlags & { sigRl: FileArgument }> = {
  name: "load",
  summary: "store a SigRL, against which the device signs from then on",
  options: () => [
    requiredFileOption("--sig-rl <file>", "the list, signed by the device's CA"),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
The device never goes back to an older list.

Example:
  anonattest device load --flash lamp.flash --sig-rl sigrl.bin`,

  async run(flags, inputs) {
    requireTarget(flags);
    const file = inputs.read("sigRl", flags.sigRl);
    inputs.requireDecoded(flags.sigRl);
    const sigRl = await withDevice(flags, inputs, (connection) => loadList(connection, file));
    printReport({ data: { sigRl }, facts: [["SigRL", describeList(sigRl)]] }, flags.json);
    return 0;
  },
};
