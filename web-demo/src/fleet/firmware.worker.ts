/** A device on the real firmware. Ending this worker is a power cut, which the device survives. */

import { type Agent, deviceSigner, type Signer } from "@anonattest/client";
import type { Accelerator, Identity } from "@anonattest/device-sim";
import type { Relay } from "../backend/relay.js";
import { serve } from "../workers/serve.js";
import { type Board, type BoardEvent, type Command, powerOn } from "./board.js";
import { type Comparison, compare } from "./comparison.js";
import { retryingIfChanged } from "./database.js";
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

interface FirmwareRequest extends Assignment {
  job: FirmwareJob;
  accelerator: Accelerator;
}

type Report = (event: BoardEvent) => unknown;

export interface FirmwareReport {
  identity: Identity;
  comparison: Comparison | undefined;
}

/** The firmware joins for itself, or is given the key that the core made. */
async function becomeMember(member: Member, agent: Agent): Promise<void> {
  const { device, group } = member;
  if (device.enrolsOn === "firmware") return enrol(member, agent);
  if (agent.enrolment) return;
  await withAgent(member, undefined, (inCore) => enrol(member, inCore));
  const copy = await copyKey(member);
  await agent.adopt({ ...termsOf(group), key: copy.key }).finally(() => wipeKey(copy));
}

async function compareOn(signer: Signer, { client, group }: Member): Promise<Comparison> {
  const snapshot = await client.getSnapshot({ name: group.name });
  const { scheme, curve, id: groupId, publicKey, ca = new Uint8Array() } = snapshot;
  const basename = basenameOf(group);
  const key = await signer.load({
    scheme,
    curve,
    groupId,
    group: publicKey,
    ca,
    basenames: [basename],
  });
  return compare(key, snapshot, basename);
}

async function noteCost({ database, device }: Member, signing: Command, { sigRl }: Identity) {
  const { accelerator, counters, signingMicroseconds } = signing;
  if (signingMicroseconds === undefined) return;
  const { cycles, instructions, stackBytes } = counters;
  const sigRlEntries = sigRl?.entries ?? 0;
  const cost = { signingMicroseconds, cycles, instructions, stackBytes, sigRlEntries };
  await database.change(device.id, ({ costs }) => ({ costs: { ...costs, [accelerator]: cost } }));
}

/** It stays on between jobs, since a key that is already in RAM halves the work of EPID. */
let board: Board | undefined;

async function powerOff(): Promise<void> {
  await board?.powerOff();
  board = undefined;
}

async function runJob(request: FirmwareRequest, relay: Relay, report: Report) {
  const { id, job, accelerator } = request;
  const member = await memberOf(request, relay);
  if (board?.accelerator !== accelerator) await powerOff();
  board ??= await powerOn(member.group.curve, accelerator, member.database.slot(id, "flash"));
  let last: Command | undefined;
  function onEvent(event: BoardEvent) {
    if ("done" in event) last = event.done;
    return report(event);
  }

  return board.use(onEvent, (pico) => {
    const signer = deviceSigner(pico);
    return withAgent(member, signer, async (agent): Promise<FirmwareReport> => {
      await becomeMember(member, agent);
      if (job === "attest") await attest(member, agent, "firmware");
      const signing = last;
      const comparison = job === "compare" ? await compareOn(signer, member) : undefined;
      const identity = await pico.identify();
      if (signing) await noteCost(member, signing, identity);
      return { identity, comparison };
    });
  });
}

/** One worker serves one device. */
const worker = {
  run(request: FirmwareRequest, relay: Relay, report: Report): Promise<FirmwareReport> {
    const attempt = () =>
      runJob(request, relay, report).catch(async (error) => {
        await powerOff();
        throw error;
      });
    return retryingIfChanged(attempt);
  },
};

export type FirmwareWorker = typeof worker;
serve(worker);
