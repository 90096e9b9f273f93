import type { CommandDefinition } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { withDevice } from "../../device/connection.js";
import { identityReport } from "../../device/reports.js";
import { type TargetFlags, targetOptions } from "../../device/target.js";
import { printReport } from "../../terminal/printing.js";

export const identify: CommandDefinition<TargetFlags> = {
  name: "identify",
  summary: "show what a device is and holds",
  options: () => [...targetOptions(), jsonOption()],
  help: `
Example:
  anonattest device identify --flash lamp.flash`,

  async run(flags, inputs) {
    const identity = await withDevice(flags, inputs, async ({ identity }) => identity);
    printReport(identityReport(identity), flags.json);
    return 0;
  },
};
