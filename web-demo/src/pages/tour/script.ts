/** What each step of the tour really does. A step that failed can be taken again. */

import type { Group } from "@anonattest/api";
import type { Backend } from "../../backend/backend.js";
import { everyGroup } from "../../backend/queries.js";
import { fleetOf } from "../../fleet/index.js";
import { savedTour } from "./saved.js";
import { resume, type Story } from "./story.js";

export const TOUR_DEVICES = 3;

function freeGroupName(groups: readonly Group[]): string {
  const taken = new Set(groups.map(({ name }) => name.toLowerCase()));
  let name = "tour";
  for (let number = 2; taken.has(name); number++) name = `tour-${number}`;
  return name;
}

/** Undefined if there is none that can go on. */
export async function savedStory(backend: Backend): Promise<Story | undefined> {
  const saved = savedTour.get();
  if (!saved) return undefined;
  return resume(saved, await everyGroup(backend.client), await fleetOf(backend).devices());
}

/** The steps are taken in order, and each fills in its part of `story`. */
export function createScript(backend: Backend, from: Story, onBegin: () => void) {
  const { client } = backend;
  const fleet = fleetOf(backend);
  const story = structuredClone(from);
  const device = (index: number) => ({ id: story.devices[index] as string });
  const ownGroup = () => client.getGroup({ name: story.group.name });

  function save(): void {
    // The tour may have been closed while a later step ran.
    if (story.devices.length === 0 || savedTour.get()) savedTour.set(JSON.stringify(story));
  }

  const steps = {
    async create() {
      const name = freeGroupName(await everyGroup(backend.client));
      onBegin();
      const { id, caFingerprint } = await client.createGroup({ name });
      story.group = { name, id, caFingerprint };
    },
    async enrol() {
      const group = await ownGroup();
      for (let index = 0; index < TOUR_DEVICES; index++) {
        story.devices[index] ??= (await fleet.add(group, "core")).id;
        save();
        await fleet.enrol(device(index), group);
      }
    },
    async attest() {
      const { status, attestation } = await fleet.attest(device(0), await ownGroup());
      story.first = { status, attestation };
    },
    async revoke() {
      const { key } = await fleet.leak(device(0), await ownGroup());
      const request = { name: story.group.name, key, reason: "Leaked in the tour" };
      const { version, count } = await client.revokeKey(request).finally(() => key.fill(0));
      story.revocation = { version, count };
    },
    async refuse() {
      const group = await ownGroup();
      story.refused = (await fleet.attest(device(0), group)).status;
      story.bystander = (await fleet.attest(device(1), group)).status;
    },
  };

  async function take(name: keyof typeof steps): Promise<void> {
    await steps[name]();
    story.taken++;
    save();
  }
  return { story, take };
}

export type StepName = Parameters<ReturnType<typeof createScript>["take"]>[0];
