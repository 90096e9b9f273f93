import { authorityOption } from "../../agent/flags.js";
import type { FleetFlags } from "../../agent/fleet.js";
import { type CommandDefinition, GROUP_NAME } from "../../arguments/command.js";
import { jsonOption } from "../../arguments/common-flags.js";
import { countOption, durationOption, fileOption } from "../../arguments/options.js";

const MOST_DEVICES = 10_000;
const MOST_ATTESTATIONS = 1_000_000_000;
const WEEK_IN_SECONDS = 7 * 24 * 3600;

const devicesOption = (flags: string, description: string) =>
  countOption(flags, description, "a number of devices", MOST_DEVICES, 1);

export const fleet: CommandDefinition<FleetFlags> = {
  name: "fleet",
  summary: "run many devices against a server, and report rates and verdicts",
  operand: GROUP_NAME,
  options: () => [
    authorityOption(),
    fileOption("--access-token-file <file>", "an admin's token (default: $ANONATTEST_ADMIN_TOKEN)"),
    devicesOption("--devices <count>", "how many enrol").makeOptionMandatory(),
    countOption(
      "--attestations <count>",
      "how many in all (default: one for each device)",
      "a number of attestations",
      MOST_ATTESTATIONS,
    ),
    durationOption("--duration <time>", "attest for so long, such as 30s", WEEK_IN_SECONDS),
    devicesOption("--concurrency <count>", "how many work at once (default: 8)"),
    jsonOption(),
  ],
  help: `
The devices become members for good, and their keys end with the command: use a
group made for the trial. Ctrl-C ends it early, with the report so far. It exits
with the code of the first verdict that is not valid, or 69 if a call failed.

Example:
  anonattest fleet trial --server http://127.0.0.1:8080 --devices 100 \\
    --duration 10s`,

  run: async (flags, inputs, [name = ""]) =>
    (await import("../../agent/fleet.js")).reportOnFleet(name, flags, inputs),
};
