/** The page's end of the fleet. */

import type { Group } from "@anonattest/api";
import { proxy } from "comlink";
import { type Backend, IS_SERVED } from "../backend/backend.js";
import { Service } from "../workers/service.js";
import { FleetDatabase, type FleetPlace } from "./database.js";
import type { FleetDevice, Runtime } from "./device.js";
import type { FleetWorker } from "./fleet.worker.js";
import workerUrl from "./fleet.worker.js?worker&url";

const service = new Service<FleetWorker>(workerUrl);
const places = new WeakMap<Backend, FleetPlace>();

export async function placeOf(backend: Backend): Promise<FleetPlace> {
  const place = places.get(backend) ?? {
    database: IS_SERVED ? "served" : "demo",
    store: (await backend.client.getStatus()).caFingerprint,
  };
  places.set(backend, place);
  return place;
}

/** The simulated devices that this browser keeps for the store behind `backend`. */
export function fleetOf(backend: Backend) {
  const database = async () => new FleetDatabase(await placeOf(backend));

  const inWorker =
    <Name extends keyof FleetWorker>(name: Name) =>
    async ({ id }: Pick<FleetDevice, "id">, group: Group, signal?: AbortSignal) => {
      const assignment = { place: await placeOf(backend), id, group };
      const call = service.call<unknown>(
        (worker) => (worker[name] as FleetWorker[Name])(assignment, proxy(backend.relay)),
        signal,
      );
      return (await call) as Awaited<ReturnType<FleetWorker[Name]>>;
    };

  return {
    devices: async () => (backend.isBlank() ? [] : (await database()).devices()),
    /** It has yet to enrol. */
    add: async (group: Group, enrolsOn: Runtime) => (await database()).add(group, enrolsOn),
    remove: async (ids: readonly string[]) => (await database()).remove(ids),
    enrol: inWorker("enrol"),
    attest: inWorker("attest"),
    leak: inWorker("leak"),
    impersonate: inWorker("impersonate"),
  };
}
