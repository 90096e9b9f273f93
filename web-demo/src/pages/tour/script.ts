/** What each step of the tour really does. A step that failed can be taken again. */

import type { Group, ListChange } from "@anonattest/api";
import { everyItem } from "@anonattest/client";
import type { Backend } from "../../backend/backend.js";
import type { FleetDevice, Outcome } from "../../fleet/device.js";
import { fleetOf } from "../../fleet/index.js";

export const TOUR_DEVICES = 3;

export interface Story {
  group: Group;
  devices: FleetDevice[];
  first: Outcome;
  revocation: ListChange;
  refused: Outcome;
  bystander: Outcome;
}

function freeGroupName(taken: ReadonlySet<string>): string {
  let name = "tour";
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `tour-${number}`;
  return name;
}

/** The steps are taken in order, and each fills in its part of `story`. */
export function createScript(backend: Backend, onBegin: () => void) {
  const { client } = backend;
  const fleet = fleetOf(backend);
  const story = { devices: [] as FleetDevice[] } as Story;
  const device = (index: number) => story.devices[index] as FleetDevice;

  const steps = {
    async create() {
      const taken = new Set<string>();
      for await (const { name } of everyItem(client.listGroups, {})) taken.add(name.toLowerCase());
      onBegin();
      story.group = await client.createGroup({ name: freeGroupName(taken) });
    },
    async enrol() {
      for (let index = 0; index < TOUR_DEVICES; index++) {
        story.devices[index] ??= await fleet.add(story.group, "core");
        await fleet.enrol(device(index), story.group);
      }
    },
    async attest() {
      story.first = await fleet.attest(device(0), story.group);
    },
    async revoke() {
      const { key } = await fleet.leak(device(0), story.group);
      const request = { name: story.group.name, key, reason: "Leaked in the tour" };
      story.revocation = await client.revokeKey(request).finally(() => key.fill(0));
    },
    async refuse() {
      story.refused = await fleet.attest(device(0), story.group);
      story.bystander = await fleet.attest(device(1), story.group);
    },
  };
  return { story, steps };
}

export type StepName = keyof ReturnType<typeof createScript>["steps"];
