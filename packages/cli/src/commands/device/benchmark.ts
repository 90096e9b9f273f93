import { type Curve, createIssuer, createMember } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../../arguments/command.js";
import { curveOption, jsonOption, schemeOption } from "../../arguments/common-flags.js";
import { type Connection, withDevice } from "../../device/connection.js";
import { provisionThrowaway } from "../../device/daa/provisioning.js";
import { provisionKey, signWithThrowawayCa } from "../../device/enrolment.js";
import { count } from "../../device/reports.js";
import { hasTarget, type TargetFlags, targetOptions } from "../../device/target.js";
import { loadDaa } from "../../schemes/daa.js";
import type { Scheme } from "../../schemes/scheme.js";
import { type Fact, printReport, type Report } from "../../terminal/printing.js";

async function joinThrowawayGroup(connection: Connection, curve: Curve | undefined): Promise<void> {
  const issuer = await createIssuer({ curve });
  const key = issuer.issueKey();
  const { ca, group } = await signWithThrowawayCa(issuer);
  await provisionKey(connection, { ca, group, key }, await createMember({ group, key }));
}

async function joinThrowawayDaaGroup(
  connection: Connection,
  curve: Curve | undefined,
): Promise<void> {
  const issuer = await (await loadDaa()).createIssuer({ curve });
  await provisionThrowaway(connection, { group: issuer.group, key: issuer.issueKey() });
}

const LABELS = {
  sign: "sign",
  signWithBasename: "sign with a basename",
  presign: "presign",
  onlineSign: "sign after presigning",
  verify: "verify",
};
type Ticks = Partial<Record<keyof typeof LABELS, number>>;

async function measure({ device, identity, step }: Connection, isDaa: boolean): Promise<Report> {
  const { board, curve, accelerator, tickUnit } = identity;
  const [ticks, counters] = await step<Ticks>("measuring", () =>
    (isDaa ? device.daa : device).benchmark(),
  );
  const simulated = counters !== undefined;
  const show = (value: number | undefined) =>
    value === undefined ? undefined : `${count(value)} ${simulated ? "modelled " : ""}${tickUnit}`;
  return {
    data: { board, curve, accelerator, simulated, tickUnit, ...ticks },
    facts: [
      ["board", board],
      ["curve", curve],
      ["accelerator", accelerator],
      ...Object.entries(LABELS).map(
        ([name, label]): Fact => [label, show(ticks[name as keyof Ticks])],
      ),
    ],
  };
}

interface BenchmarkFlags extends TargetFlags {
  scheme?: Scheme["name"];
  curve?: Curve;
}

const NAMED_DEVICES = ["port", "socket", "flash"];

export const benchmark: CommandDefinition<BenchmarkFlags> = {
  name: "benchmark",
  summary: "time signing and verifying by the device's own clock",
  options: () => [
    schemeOption("for a new simulated device: epid (default) or daa").conflicts(NAMED_DEVICES),
    curveOption("for a new simulated device: fp256bn (default) or bls12-381").conflicts(
      NAMED_DEVICES,
    ),
    ...targetOptions(),
    jsonOption(),
  ],
  help: `
It signs 64 bytes with a random base and no list. A device that is named needs a
key; a new simulated one is given a throwaway key.

Example:
  anonattest device benchmark --flash lamp.flash --accelerator engine`,

  async run(flags, inputs) {
    const report = await withDevice(flags, inputs, async (connection) => {
      if (hasTarget(flags)) return measure(connection, connection.identity.daa !== undefined);
      const isDaa = flags.scheme === "daa";
      await (isDaa ? joinThrowawayDaaGroup : joinThrowawayGroup)(connection, flags.curve);
      return measure(connection, isDaa);
    });
    printReport(report, flags.json);
    return 0;
  },
};
