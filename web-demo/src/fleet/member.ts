/** A simulated device's dealings with the authority, on either runtime. */

import type { Group } from "@anonattest/api";
import {
  type Agent,
  ApiError,
  type AttestResult,
  type Client,
  createAgent,
  type Signer,
} from "@anonattest/client";
import { clientThrough, type Relay } from "../backend/relay.js";
import { FleetDatabase, type FleetPlace } from "./database.js";
import { basenameOf, type FleetDevice, type Outcome, READING, type Runtime } from "./device.js";

const TOKEN_SECONDS = 3600;

/** What a page tells a worker. */
export interface Assignment {
  place: FleetPlace;
  id: string;
  group: Group;
}

export interface Member {
  client: Client;
  database: FleetDatabase;
  device: FleetDevice;
  group: Group;
}

export async function memberOf({ place, id, group }: Assignment, relay: Relay): Promise<Member> {
  const database = new FleetDatabase(place);
  return { client: clientThrough(relay), database, device: await database.device(id), group };
}

export function termsOf(group: Group) {
  return { name: group.name, caFingerprint: group.caFingerprint, basenames: [basenameOf(group)] };
}

/** Without a signer, the key is in the core. */
export async function withAgent<Result>(
  { client, database, device }: Member,
  signer: Signer | undefined,
  use: (agent: Agent) => Promise<Result>,
): Promise<Result> {
  const store = database.slot(device.id, signer ? "firmware" : "core");
  const agent = await createAgent({ client, store, signer });
  return use(agent).finally(() => agent.wipe());
}

/** It goes on from wherever an earlier attempt stopped. */
export async function enrol({ client, database, device, group }: Member, agent: Agent) {
  if (device.isEnrolled) return;
  async function withNewToken() {
    const label = `Simulated device ${device.id}`;
    const request = { name: group.name, label, lifetimeSeconds: TOKEN_SECONDS };
    const { tokens } = await client.createTokens(request);
    await agent.enrol({ ...termsOf(group), token: tokens[0]?.token });
  }
  if (!agent.enrolment) await withNewToken();
  if (agent.enrolment?.status === "joining") {
    await agent.enrol(termsOf(group)).catch((error) => {
      if (error instanceof ApiError && error.code.startsWith("token-")) return withNewToken();
      throw error;
    });
  }
  await database.change(device.id, () => ({ isEnrolled: true }));
}

export function outcomeOf(
  { id, status, explanation }: Pick<AttestResult, "id" | "status" | "explanation">,
  signedOn: Runtime,
): Outcome {
  return { at: Date.now(), status, explanation, attestation: id, signedOn };
}

export async function attest({ database, device }: Member, agent: Agent, signedOn: Runtime) {
  const last = outcomeOf(await agent.attest({ payload: READING }), signedOn);
  await database.change(device.id, () =>
    last.status === "valid" ? { last, lastValid: last } : { last },
  );
  return last;
}
