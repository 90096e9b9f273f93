/** A simulated Pico on a device's saved flash, with a probe on its UART. */

import type { Curve, StateStore } from "@anonattest/client";
import {
  type Accelerator,
  type Counters,
  createSimulator,
  Device,
  type TracedFrame,
  traceLink,
} from "@anonattest/device-sim";

const PROGRESS_MILLISECONDS = 150;
/** In the hex of a signing command's result: after the header and the code. */
const TICKS_DIGITS = [12, 28] as const;

export interface Command {
  name: string;
  code: NonNullable<TracedFrame["code"]>;
  accelerator: Accelerator;
  /** Its counters then include the start of the firmware. */
  isFirst: boolean;
  frames: TracedFrame[];
  counters: Counters;
  /** Of a signature, by the firmware's timer. It leaves out loading the key, and sending. */
  signingMicroseconds: number | undefined;
}

export type BoardEvent = { done: Command } | { running: string; cycles: number };

type Listener = (event: BoardEvent) => unknown;

export interface Board {
  readonly accelerator: Accelerator;
  /** One at a time. */
  use<Result>(listener: Listener, job: (pico: Device) => Promise<Result>): Promise<Result>;
  powerOff(): Promise<void>;
}

/** Flash is saved before the device answers, so the power may be cut at any time. */
export async function powerOn(
  curve: Curve,
  accelerator: Accelerator,
  flash: StateStore,
): Promise<Board> {
  const saved = await flash.load();
  const simulator = await createSimulator({
    curve,
    accelerator,
    ...(saved && { flash: saved }),
    saveFlash: async (bytes) => {
      await flash.save(bytes);
      bytes.fill(0);
    },
  });
  saved?.fill(0);
  let onEvent: Listener = () => {};
  let frames: TracedFrame[] = [];
  let isFirst = true;

  async function onFrame(frame: TracedFrame): Promise<void> {
    frames.push(frame);
    const { code, hex } = frame;
    if (frame.name !== "result" || !code) return;
    const { name } = frames[0] ?? frame;
    const counters = await simulator.readCounters();
    const hasSigned = name.endsWith("sign") && code === "ok";
    const signingMicroseconds = hasSigned ? Number(`0x${hex.slice(...TICKS_DIGITS)}`) : undefined;
    const done = { name, code, accelerator, isFirst, frames, counters, signingMicroseconds };
    await onEvent({ done });
    await simulator.resetCounters();
    frames = [];
    isFirst = false;
  }

  async function reportProgress(): Promise<void> {
    const [first] = frames;
    if (first) onEvent({ running: first.name, cycles: (await simulator.readCounters()).cycles });
  }

  const pico = new Device(traceLink(simulator, onFrame));
  return {
    accelerator,
    use(listener, job) {
      onEvent = listener;
      const timer = setInterval(reportProgress, PROGRESS_MILLISECONDS);
      return job(pico).finally(() => clearInterval(timer));
    },
    // If the flash cannot be saved, the job has already failed for that reason.
    powerOff: () => pico.close().catch(() => {}),
  };
}
