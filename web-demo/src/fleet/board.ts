/** A simulated Pico on a device's saved flash, with a probe on its UART. */

import type { StateStore } from "@anonattest/client";
import {
  type Accelerator,
  type Counters,
  createSimulator,
  Device,
  type TracedFrame,
  traceLink,
} from "@anonattest/device-sim";

const PROGRESS_MILLISECONDS = 150;

export interface Command {
  name: string;
  code: NonNullable<TracedFrame["code"]>;
  accelerator: Accelerator;
  /** Its counters then include the start of the firmware. */
  isFirst: boolean;
  frames: TracedFrame[];
  counters: Counters;
}

export type BoardEvent = { done: Command } | { running: string; cycles: number };

interface BoardOptions {
  accelerator: Accelerator;
  flash: StateStore;
  onEvent(event: BoardEvent): unknown;
}

/** The power is on while `use` runs. Flash is saved before the device answers, so it may be cut. */
export async function withBoard<Result>(
  { accelerator, flash, onEvent }: BoardOptions,
  use: (pico: Device) => Promise<Result>,
): Promise<Result> {
  const saved = await flash.load();
  const simulator = await createSimulator({
    accelerator,
    ...(saved && { flash: saved }),
    saveFlash: async (bytes) => {
      await flash.save(bytes);
      bytes.fill(0);
    },
  });
  let frames: TracedFrame[] = [];
  let isFirst = true;

  async function onFrame(frame: TracedFrame): Promise<void> {
    frames.push(frame);
    if (frame.name !== "result" || !frame.code) return;
    const { name } = frames[0] ?? frame;
    const counters = await simulator.readCounters();
    await onEvent({ done: { name, code: frame.code, accelerator, isFirst, frames, counters } });
    await simulator.resetCounters();
    frames = [];
    isFirst = false;
  }

  const progress = setInterval(async () => {
    const [first] = frames;
    if (first) onEvent({ running: first.name, cycles: (await simulator.readCounters()).cycles });
  }, PROGRESS_MILLISECONDS);
  const pico = new Device(traceLink(simulator, onFrame));
  try {
    return await use(pico);
  } finally {
    clearInterval(progress);
    saved?.fill(0);
    await pico.close();
  }
}
