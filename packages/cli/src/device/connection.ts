/** Opens the device that the flags name. Only this loads the simulator, and only on demand. */

import type { Counters, Device, Identity, Link, Simulator } from "@anonattest/device-sim";
import { type Curve, curveOf } from "@anonattest/sdk/epid";
import { requireExisting } from "../files/argument.js";
import type { Inputs } from "../files/inputs.js";
import { checkAccelerator, checkDeviceCurve } from "./curves.js";
import { restate } from "./failures.js";
import { FlashFile } from "./flash-file.js";
import { Steps } from "./steps.js";
import type { TargetFlags } from "./target.js";

export interface Connection {
  readonly device: Device;
  /** As it was when the connection began. */
  readonly identity: Identity;
  /** Runs a slow call under a name for people. The simulator also counts what it cost. */
  step<Value>(activity: string, call: () => Promise<Value>): Promise<[Value, Counters | undefined]>;
}

export interface ConnectionOptions extends TargetFlags {
  /** Whether --flash may name a new file. Otherwise a mistyped path would be a blank device. */
  mayCreate?: boolean;
  /** The device must be on it, and a new simulated one is. */
  curve?: Curve | undefined;
}

/** For a device that is to work with this group, if there is one. */
export const forGroup = (flags: TargetFlags, group: Uint8Array | undefined): ConnectionOptions => ({
  ...flags,
  curve: group && curveOf(group),
});

async function openLine({ port, socket }: TargetFlags): Promise<Link | undefined> {
  if (port) return (await import("@anonattest/device-sim/node")).openSerialPort(port);
  return socket && (await import("@anonattest/device-sim/node")).openSocket(socket);
}

async function startSimulator(
  options: ConnectionOptions,
  file: FlashFile | undefined,
  inputs: Inputs,
): Promise<Simulator> {
  const { createSimulator, curveOfFlash, STORAGE_BYTES } = await import("@anonattest/device-sim");
  const { accelerator = "none" } = options;
  const flash = file?.read(STORAGE_BYTES, inputs);
  const saveFlash = (storage: Uint8Array) => {
    try {
      file?.save(storage);
    } finally {
      storage.fill(0);
    }
  };
  try {
    const curve = (flash && curveOfFlash(flash)) ?? options.curve ?? "fp256bn";
    checkDeviceCurve(options.curve, curve, options);
    checkAccelerator(curve, options);
    const storage = { ...(file && { saveFlash }), ...(flash && { flash }) };
    return await createSimulator({ curve, accelerator, ...storage });
  } finally {
    flash?.fill(0);
  }
}

async function connect<Value>(
  link: Link,
  simulator: Simulator | undefined,
  use: (connection: Connection) => Promise<Value>,
): Promise<Value> {
  const { Device } = await import("@anonattest/device-sim");
  const steps = new Steps();
  const device = new Device(link, { onProgress: steps.onProgress });
  try {
    return await use({
      device,
      identity: await steps.run("waiting for the device", () => device.identify()),
      async step(activity, call) {
        await simulator?.resetCounters();
        return [await steps.run(activity, call), await simulator?.readCounters()];
      },
    });
  } finally {
    await device.close();
  }
}

export async function withDevice<Value>(
  options: ConnectionOptions,
  inputs: Inputs,
  use: (connection: Connection) => Promise<Value>,
): Promise<Value> {
  const { flash, mayCreate } = options;
  if (flash && !mayCreate) requireExisting(flash, "anonattest device provision makes a new one");
  const file = flash && (await FlashFile.lock(flash));
  try {
    const line = await openLine(options);
    if (line) {
      return await connect(line, undefined, (connection) => {
        checkDeviceCurve(options.curve, connection.identity.curve, options);
        return use(connection);
      });
    }
    const simulator = await startSimulator(options, file, inputs);
    return await connect(simulator, simulator, use);
  } catch (error) {
    throw restate(error);
  } finally {
    file?.unlock();
  }
}
