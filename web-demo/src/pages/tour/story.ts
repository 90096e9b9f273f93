/** What has happened in the tour so far. It outlasts a reload. */

import type { Group, VerdictStatus } from "@anonattest/api";
import * as z from "zod";
import type { FleetDevice } from "../../fleet/device.js";
import { VERDICTS } from "../../lib/vocabulary.js";

const Status = z.enum(Object.keys(VERDICTS) as VerdictStatus[]);

const Story = z.object({
  /** How many steps are done. */
  taken: z.int().min(0),
  /** Its CA is made with the store, and so tells stores apart. */
  group: z.object({ name: z.string(), id: z.string(), caFingerprint: z.string().optional() }),
  devices: z.array(z.string()),
  first: z.object({ status: Status, attestation: z.string().optional() }).optional(),
  revocation: z.object({ version: z.number(), count: z.number() }).optional(),
  refused: Status.optional(),
  bystander: Status.optional(),
});

export type Story = z.infer<typeof Story>;

export const UNTOLD: Story = { taken: 0, group: { name: "", id: "" }, devices: [] };

/** Undefined if it is damaged, or if its store, its group or one of its devices has gone. */
export function resume(saved: string, groups: Group[], devices: FleetDevice[]): Story | undefined {
  try {
    const story = Story.parse(JSON.parse(saved));
    const { id, caFingerprint } = story.group;
    const hasGroup = groups.some(
      (group) => group.id === id && group.caFingerprint === caFingerprint,
    );
    const kept = devices.filter(({ group }) => group.id === id).map((device) => device.id);
    return hasGroup && story.devices.every((name) => kept.includes(name)) ? story : undefined;
  } catch {
    return undefined;
  }
}
