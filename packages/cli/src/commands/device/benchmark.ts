import { createIssuer, createMember } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../../command.js";
import { type Connection, withDevice } from "../../device/connection.js";
import { provisionKey, signWithThrowawayCa } from "../../device/enrolment.js";
import { count, printReport, type Report } from "../../device/reports.js";
import { hasTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { jsonOption } from "../../options.js";

async function joinThrowawayGroup(connection: Connection): Promise<void> {
  const issuer = await createIssuer();
  const key = issuer.issueKey();
  const { ca, group } = await signWithThrowawayCa(issuer);
  await provisionKey(connection, { ca, group, key }, await createMember({ group, key }));
}

async function measure({ device, identity, step }: Connection): Promise<Report> {
  const { board, accelerator, tickUnit } = identity;
  const [ticks, counters] = await step("measuring", () => device.benchmark());
  const simulated = counters !== undefined;
  const show = (value: number) => `${count(value)} ${simulated ? "modelled " : ""}${tickUnit}`;
  return {
    data: { board, accelerator, simulated, tickUnit, ...ticks },
    facts: [
      ["board", board],
      ["accelerator", accelerator],
      ["sign", show(ticks.sign)],
      ["presign", show(ticks.presign)],
      ["sign after presigning", show(ticks.onlineSign)],
      ["verify", show(ticks.verify)],
    ],
  };
}

export const benchmark: CommandDefinition<TargetFlags> = {
  name: "benchmark",
  summary: "time signing and verifying by the device's own clock",
  options: [...targetOptions(), jsonOption()],
  help: `
It signs 64 bytes with a random base and no list. A device that is named needs a
key; a new simulated one is given a throwaway key.

Example:
  anonattest device benchmark --flash lamp.flash --accelerator engine`,

  async run(flags, inputs) {
    const report = await withDevice(flags, inputs, async (connection) => {
      if (!hasTarget(flags)) await joinThrowawayGroup(connection);
      return measure(connection);
    });
    printReport(report, flags.json);
    return 0;
  },
};
