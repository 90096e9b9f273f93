/** What is kept of a simulated device beside its secrets. */

import { type Group, type SchemeName, toUtf8, type VerdictStatus } from "@anonattest/api";
import type { Accelerator, Counters } from "@anonattest/device-sim";

export const MOST_DEVICES = 100;
/** What every device reports. */
export const READING = "temperature=21.5";

/** The only one that a device allows. In a group without one, it serves the comparison. */
export const basenameOf = (group: Group) => group.basename ?? toUtf8("shop.example");

/** Where a key is made or used: the WebAssembly core, or the firmware in the simulator. */
export type Runtime = "core" | "firmware";

export interface Outcome {
  at: number;
  status: VerdictStatus;
  explanation: string;
  /** Absent if the device itself refused, and so sent nothing. */
  attestation: string | undefined;
  signedOn: Runtime;
}

/** Of the command that signed an attestation. */
export interface SigningCost extends Pick<Counters, "cycles" | "instructions" | "stackBytes"> {
  /** Without the loading of the key, which the first command after a boot includes. */
  signingMicroseconds: number;
  sigRlEntries: number;
}

export interface FleetDevice {
  /** Also its name. */
  id: string;
  group: Pick<Group, "name" | "id"> & { scheme: SchemeName };
  /** A key that the firmware made never signs anywhere else. */
  enrolsOn: Runtime;
  isEnrolled: boolean;
  isLeaked: boolean;
  last?: Outcome;
  /** By which it can be revoked. */
  lastValid?: Outcome;
  costs: Partial<Record<Accelerator, SigningCost>>;
}

/** A restored store may have another group under the same name. */
export const groupOf = ({ group }: FleetDevice, groups: readonly Group[]) =>
  groups.find(({ name, id }) => name === group.name && id === group.id);

/** A revoked group still answers, with a refusal. */
export const takesAttestations = (group: Group | undefined): group is Group =>
  group?.status === "active" || group?.status === "revoked";

export const takesMembers = (group: Group | undefined): group is Group =>
  group?.status === "active" && !group.imported;

/** One that has yet to enrol does that first. */
export function canAttest(device: FleetDevice, group: Group | undefined): group is Group {
  return device.isEnrolled ? takesAttestations(group) : takesMembers(group);
}

/** Those that can attest without the simulator. */
export function readyDevices(devices: readonly FleetDevice[], groups: readonly Group[]) {
  return devices.flatMap((device) => {
    const group = groupOf(device, groups);
    return device.enrolsOn === "core" && canAttest(device, group) ? [{ device, group }] : [];
  });
}
