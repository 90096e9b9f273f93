/** Opens the device that the flags name. Only this loads the simulator, and only on demand. */

import type { Counters, Device, Identity, Link, Simulator } from "@anonattest/device-sim";
import type { Inputs } from "../inputs.js";
import { restate } from "./failures.js";
import { FlashFile, requireFlashFile } from "./flash-file.js";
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
}

async function openLine({ port, socket }: TargetFlags): Promise<Link | undefined> {
  if (port) return (await import("@anonattest/device-sim/node")).openSerialPort(port);
  return socket && (await import("@anonattest/device-sim/node")).openSocket(socket);
}

async function startSimulator(
  options: ConnectionOptions,
  file: FlashFile | undefined,
  inputs: Inputs,
): Promise<Simulator> {
  const { createSimulator, STORAGE_BYTES } = await import("@anonattest/device-sim");
  const { accelerator = "none" } = options;
  if (!file) return createSimulator({ accelerator });
  const flash = file.read(STORAGE_BYTES, inputs);
  const saveFlash = (storage: Uint8Array) => {
    try {
      file.save(storage);
    } finally {
      storage.fill(0);
    }
  };
  return createSimulator({ accelerator, saveFlash, ...(flash && { flash }) }).finally(() =>
    flash?.fill(0),
  );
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
  if (flash && !mayCreate) requireFlashFile(flash);
  const file = flash && (await FlashFile.lock(flash));
  try {
    const line = await openLine(options);
    if (line) return await connect(line, undefined, use);
    const simulator = await startSimulator(options, file, inputs);
    return await connect(simulator, simulator, use);
  } catch (error) {
    throw restate(error);
  } finally {
    file?.unlock();
  }
}
