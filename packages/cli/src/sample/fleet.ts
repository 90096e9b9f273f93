/** The sample's groups, and its devices at work. */

import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { toUtf8 } from "@anonattest/api";
import { ApiError, type Client } from "@anonattest/client";
import { SampleDevice, type Surroundings } from "./device.js";
import { SAMPLE_GROUPS } from "./plan.js";

/** Between one device's attestation and the next one's. */
const PAUSE_MILLISECONDS = [300, 2000] as const;

export async function createMissingGroups(operator: Client): Promise<void> {
  for (const { name, scheme, basename } of SAMPLE_GROUPS) {
    await operator
      .createGroup({
        name,
        scheme,
        basename: basename === undefined ? undefined : toUtf8(basename),
      })
      .catch((error) => {
        if (!(error instanceof ApiError && error.code === "group-exists")) throw error;
      });
  }
}

/** Runs until the signal. A device that fails tries again in its next turn. */
export async function runSampleFleet(
  around: Surroundings,
  onFailure: (error: unknown) => void,
): Promise<void> {
  const { signal } = around;
  const devices = SAMPLE_GROUPS.flatMap((group) =>
    Array.from({ length: group.devices }, (_, index) => new SampleDevice(around, group, index)),
  );
  async function attempt(step: () => Promise<unknown>): Promise<void> {
    if (signal.aborted) return;
    await step().catch((error) => signal.aborted || onFailure(error));
  }
  async function takeTurn(device: SampleDevice): Promise<void> {
    await attempt(() => device.attest());
    await attempt(() => device.followRollover());
  }

  // A member hides only among the others, so all join before any attests.
  for (const device of devices) await attempt(() => device.enrol());
  // Every device reports at power-on, and then one at a time.
  for (const device of devices) await takeTurn(device);
  for (let turn = 0; !signal.aborted; turn++) {
    await takeTurn(devices[turn % devices.length] as SampleDevice);
    await sleep(randomInt(...PAUSE_MILLISECONDS), undefined, { signal }).catch(() => {});
  }
  for (const device of devices) await device.wipe();
}
