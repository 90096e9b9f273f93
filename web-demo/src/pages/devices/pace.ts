/** Keeps the fleet attesting, on whichever page the user is, until it is paused. */

import { useSyncExternalStore } from "react";
import type { Backend } from "../../backend/backend.js";
import { everyGroup } from "../../backend/queries.js";
import { storedSession } from "../../backend/server.js";
import { readyDevices } from "../../fleet/device.js";
import { fleetOf } from "../../fleet/index.js";
import { createObservable } from "../../lib/observable.js";
import { factsOf } from "../../lib/problem.js";
import { toast, toastFailure } from "../../ui/toast.js";

const PAUSE_MILLISECONDS = 1000;

export interface Pace {
  isRunning: boolean;
  /** While the server does not answer. It is tried again. */
  isWaiting?: boolean;
}

const pace = createObservable<Pace>({ isRunning: false });
let currentRun: object | undefined;

export const usePace = () => useSyncExternalStore(pace.subscribe, pace.get);

export function pauseAttesting(): void {
  currentRun = undefined;
  pace.set({ isRunning: false });
}

/** The device that has waited longest attests. False if none can. */
async function attestNext(backend: Backend): Promise<boolean> {
  const fleet = fleetOf(backend);
  const groups = await everyGroup(backend.client);
  const [next] = readyDevices(await fleet.devices(), groups).sort(
    (one, other) => (one.device.last?.at ?? 0) - (other.device.last?.at ?? 0),
  );
  if (!next) return false;
  await fleet.attest(next.device, next.group).catch(async (error) => {
    const isStillThere = (await fleet.devices()).some(({ id }) => id === next.device.id);
    if (isStillThere) throw error;
  });
  return true;
}

/** It never rejects. It outlasts an outage, and says so if anything else stops it. Signing out ends it. */
export async function keepAttesting(backend: Backend, onAttested: () => void): Promise<void> {
  const run = {};
  const session = storedSession.get();
  const unsubscribe = storedSession.subscribe(() => {
    if (storedSession.get() !== session) pauseAttesting();
  });
  currentRun = run;
  pace.set({ isRunning: true });
  while (currentRun === run) {
    const turn = await attestNext(backend).catch(factsOf);
    if (currentRun !== run) break;
    const isWaiting = typeof turn === "object" && turn.code === "unreachable";
    if (turn === true || isWaiting) {
      pace.set({ isRunning: true, isWaiting });
      onAttested();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    } else {
      pauseAttesting();
      if (turn) toastFailure(`The fleet has stopped attesting: ${turn.message}.`);
      else toast("The fleet has stopped attesting: no device can.");
    }
  }
  unsubscribe();
}
