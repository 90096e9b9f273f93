/**
 * A store's fleet in IndexedDB: a roster, and for each device a few slots of secret bytes. Each
 * change is one transaction, so tabs need no lock.
 */

import type { StateStore } from "@anonattest/client";
import { clear, createStore, get, promisifyRequest } from "idb-keyval";
import { Problem } from "../lib/problem.js";
import { type FleetDevice, MOST_DEVICES, type Runtime } from "./device.js";
import { freeDeviceName } from "./names.js";

const FORMAT = { format: "anonattest-fleet", version: 1 } as const;

/** The state of the agent on each runtime, and the Pico's flash. */
const SLOTS = ["core", "firmware", "flash"] as const;

const DATABASES = {
  demo: createStore("anonattest-demo-fleet", "fleets"),
  served: createStore("anonattest-fleet", "fleets"),
};

export interface FleetPlace {
  database: keyof typeof DATABASES;
  /** The fingerprint of its CA, which is made with the store. */
  store: string;
}

class ChangedElsewhere extends Problem {
  constructor() {
    super("another tab has changed this device meanwhile", "try again");
  }
}

/** `attempt` must load afresh each slot that it saves. */
export function retryingIfChanged<Result>(attempt: () => Promise<Result>): Promise<Result> {
  return attempt().catch((error) => {
    if (error instanceof ChangedElsewhere) return attempt();
    throw error;
  });
}

function devicesIn(roster: unknown): FleetDevice[] {
  if (roster === undefined) return [];
  const { format, version, devices } = Object(roster);
  if (format === FORMAT.format && version > FORMAT.version) {
    const hint = "they have been left as they are: use that release, or another browser profile";
    throw new Problem("a newer release of anonattest saved this browser’s devices", hint);
  }
  if (format === FORMAT.format && Array.isArray(devices)) return devices;
  throw new Problem("this browser’s devices are damaged", "clear the site’s data to begin again");
}

function deviceIn(devices: FleetDevice[], id: string): FleetDevice {
  const device = devices.find((other) => other.id === id);
  if (device) return device;
  throw new Problem(`${id} has been removed`, "add another device");
}

export const eraseDemoFleet = () => clear(DATABASES.demo);

export class FleetDatabase {
  readonly #place: FleetPlace;

  constructor(place: FleetPlace) {
    this.#place = place;
  }

  async devices(): Promise<FleetDevice[]> {
    const { database, store } = this.#place;
    const roster = await get(store, DATABASES[database]).catch(() => {
      const hint = "allow site data for this page, or leave private browsing";
      throw new Problem("this browser does not let the console keep devices", hint);
    });
    return devicesIn(roster);
  }

  async device(id: string): Promise<FleetDevice> {
    return deviceIn(await this.devices(), id);
  }

  add({ name, id, scheme }: FleetDevice["group"], enrolsOn: Runtime): Promise<FleetDevice> {
    return this.#transact((devices) => {
      if (devices.length >= MOST_DEVICES) {
        const hint = "remove some on the Devices page";
        throw new Problem(`this browser already keeps ${MOST_DEVICES} devices`, hint);
      }
      const device = {
        id: freeDeviceName(devices.map((other) => other.id)),
        ...{ group: { name, id, scheme }, enrolsOn, isEnrolled: false, isLeaked: false, costs: {} },
      };
      devices.push(device);
      return device;
    });
  }

  async change(id: string, edit: (device: FleetDevice) => Partial<FleetDevice>): Promise<void> {
    await this.#transact((devices) => {
      const device = deviceIn(devices, id);
      Object.assign(device, edit(device));
    });
  }

  remove(ids: readonly string[]): Promise<void> {
    return this.#transact((devices, table) => {
      const kept = devices.filter(({ id }) => !ids.includes(id));
      devices.splice(0, devices.length, ...kept);
      for (const id of ids) for (const slot of SLOTS) table.delete([this.#place.store, id, slot]);
    });
  }

  /** It refuses to save over anything but what it last loaded or saved. */
  slot(id: string, name: (typeof SLOTS)[number]): StateStore {
    const key = [this.#place.store, id, name];
    let revision: number | undefined;
    return {
      load: async () => {
        const kept = await get(key, DATABASES[this.#place.database]);
        revision = kept?.revision;
        return kept?.bytes;
      },
      save: async (bytes) => {
        revision = await this.#transact(async (devices, table) => {
          deviceIn(devices, id);
          const kept = await promisifyRequest(table.get(key));
          if (kept?.revision !== revision) throw new ChangedElsewhere();
          const next = { revision: (revision ?? 0) + 1, bytes };
          table.put(next, key);
          return next.revision;
        });
      },
    };
  }

  /** `work` edits the devices in place. It may wait only for the table, and throw only before it writes. */
  #transact<Result>(
    work: (devices: FleetDevice[], table: IDBObjectStore) => Result | Promise<Result>,
  ): Promise<Result> {
    const { database, store } = this.#place;
    return DATABASES[database]("readwrite", async (table) => {
      const devices = devicesIn(await promisifyRequest(table.get(store)));
      const result = await work(devices, table);
      table.put({ ...FORMAT, devices }, store);
      await promisifyRequest(table.transaction);
      return result;
    });
  }
}
