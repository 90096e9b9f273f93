/** What the device commands print: lines for people, or one JSON object. */

import type { Counters, Device, Identity } from "@anonattest/device-sim";
import { describeList, type Fact, type Report } from "../terminal/printing.js";

export const count = (value: number) => value.toLocaleString("en-US");

export function identityReport(identity: Identity): Report {
  const { state, limits, refusal, daa } = identity;
  const onceProvisioned = (value: string | number) => (state === "blank" ? undefined : value);
  const forEpid = (value: string | number) => (daa ? undefined : onceProvisioned(value));
  const facts: Fact[] = [
    ["board", identity.board],
    ["curve", identity.curve],
    ["accelerator", identity.accelerator],
    ["noise source", identity.noise],
    ["schemes", identity.schemes.join(", ")],
    ["hashes", identity.hashes.join(", ")],
    ["largest request", `${count(Math.max(limits.ramBytes, limits.stagedBytes))} bytes`],
    ["longest SigRL", `${limits.sigRlEntries} entries`],
    ["state", state],
    ["scheme", onceProvisioned(identity.scheme)],
    ["group id", identity.groupId],
    ["counter", daa?.counter],
    ["basenames", onceProvisioned(identity.basenames)],
    ["raw messages", daa && (daa.allowsRaw ? "allowed" : "refused")],
    ["SigRL floor", forEpid(identity.floor)],
    ["SigRL", forEpid(describeList(identity.sigRl))],
    ["can sign", refusal ? `no (${refusal})` : "yes"],
  ];
  return { data: identity, facts };
}

/** Where a device stands after it was provisioned, or took a step of a join. */
export async function stateReport(device: Device): Promise<Report> {
  const { state, groupId } = await device.identify();
  return {
    data: { state, groupId },
    facts: [
      ["state", state],
      ["group id", groupId],
    ],
  };
}

/** The cost of one command: by the board's own clock, and in full where it was simulated. */
export function costReport(
  ticks: number,
  identity: Identity,
  counters: Counters | undefined,
): Report {
  const { tickUnit, accelerator: kind } = identity;
  if (!counters) {
    return {
      data: { ticks, tickUnit },
      facts: [["the library took", `${count(ticks)} ${tickUnit}`]],
    };
  }
  const { cycles, instructions, stackBytes, accelerator, flash } = counters;
  const activity = `${kind}, busy for ${count(accelerator.busyCycles)} cycles in ${count(accelerator.operations)} operations`;
  return {
    data: {
      cycles,
      instructions,
      stackBytes,
      accelerator: { kind, ...accelerator },
      flash,
      ticks,
      tickUnit,
    },
    facts: [
      ["modelled cycles", count(cycles)],
      ["instructions", count(instructions)],
      ["stack", `${count(stackBytes)} bytes`],
      ["accelerator", kind === "none" ? kind : activity],
    ],
  };
}
