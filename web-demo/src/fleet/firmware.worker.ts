/** A device on the real firmware. Ending this worker is a power cut, which the device survives. */

import { type Agent, deviceSigner, type Signer } from "@anonattest/client";
import type { Accelerator, Identity } from "@anonattest/device-sim";
import type { Relay } from "../backend/relay.js";
import { serve } from "../workers/serve.js";
import { type BoardEvent, type Command, withBoard } from "./board.js";
import { type Comparison, compare } from "./comparison.js";
import { basenameOf } from "./device.js";
import { copyKey, wipeKey } from "./keys.js";
import {
  type Assignment,
  attest,
  enrol,
  type Member,
  memberOf,
  termsOf,
  withAgent,
} from "./member.js";

export type FirmwareJob = "start" | "attest" | "compare";

export interface FirmwareReport {
  identity: Identity;
  comparison: Comparison | undefined;
}

/** The firmware joins for itself, or is given the key that the core made. */
async function becomeMember(member: Member, agent: Agent): Promise<void> {
  const { database, device, group } = member;
  if (device.enrolsOn === "firmware") return enrol(member, agent);
  if (agent.enrolment) return;
  await withAgent(member, undefined, (inCore) => enrol(member, inCore));
  const copy = await copyKey(database, device);
  await agent.adopt({ ...termsOf(group), key: copy.key }).finally(() => wipeKey(copy));
}

async function compareOn(signer: Signer, { client, group }: Member): Promise<Comparison> {
  const snapshot = await client.getSnapshot({ name: group.name });
  const { scheme, id: groupId, publicKey, ca = new Uint8Array() } = snapshot;
  const basename = basenameOf(group);
  const key = await signer.load({ scheme, groupId, group: publicKey, ca, basenames: [basename] });
  return compare(key, snapshot, basename);
}

function noteCost({ database, device }: Member, signing: Command, { sigRl }: Identity) {
  const { cycles, instructions, stackBytes } = signing.counters;
  const cost = { cycles, instructions, stackBytes, sigRlEntries: sigRl?.entries ?? 0 };
  return database.change(device.id, ({ costs }) => ({
    costs: { ...costs, [signing.accelerator]: cost },
  }));
}

const worker = {
  async run(
    {
      job,
      accelerator,
      ...assignment
    }: Assignment & { job: FirmwareJob; accelerator: Accelerator },
    relay: Relay,
    report: (event: BoardEvent) => unknown,
  ): Promise<FirmwareReport> {
    const member = await memberOf(assignment, relay);
    const flash = member.database.slot(assignment.id, "flash");
    let signing: Command | undefined;
    function onEvent(event: BoardEvent) {
      if ("done" in event && event.done.name.endsWith("sign")) signing = event.done;
      return report(event);
    }

    return withBoard({ accelerator, flash, onEvent }, (pico) => {
      const signer = deviceSigner(pico);
      return withAgent(member, signer, async (agent) => {
        await becomeMember(member, agent);
        if (job === "attest") await attest(member, agent, "firmware");
        const comparison = job === "compare" ? await compareOn(signer, member) : undefined;
        const identity = await pico.identify();
        if (job === "attest" && signing?.code === "ok") await noteCost(member, signing, identity);
        return { identity, comparison };
      });
    });
  },
};

export type FirmwareWorker = typeof worker;
serve(worker);
