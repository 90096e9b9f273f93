/** The devices that sign with the WebAssembly core. */

import { transfer } from "comlink";
import type { Relay } from "../backend/relay.js";
import { serve } from "../workers/serve.js";
import { retryingIfChanged } from "./database.js";
import { impersonate } from "./impostor.js";
import { copyKey, wipeKey } from "./keys.js";
import { type Assignment, attest, enrol, memberOf, withAgent } from "./member.js";

async function enrolAndAttest(assignment: Assignment, relay: Relay) {
  const member = await memberOf(assignment, relay);
  return withAgent(member, undefined, async (agent) => {
    await enrol(member, agent);
    return attest(member, agent, "core");
  });
}

const worker = {
  async enrol(assignment: Assignment, relay: Relay) {
    const member = await memberOf(assignment, relay);
    await withAgent(member, undefined, (agent) => enrol(member, agent));
  },

  attest: (assignment: Assignment, relay: Relay) =>
    retryingIfChanged(() => enrolAndAttest(assignment, relay)),

  async leak(assignment: Assignment, relay: Relay) {
    const member = await memberOf(assignment, relay);
    const copy = await copyKey(member);
    await member.database.change(member.device.id, () => ({ isLeaked: true }));
    const buffers = Object.values(copy).map(({ buffer }) => buffer);
    return transfer(copy, buffers);
  },

  async impersonate(assignment: Assignment, relay: Relay) {
    const member = await memberOf(assignment, relay);
    const copy = await copyKey(member);
    return impersonate(member.client, member.group.name, copy).finally(() => wipeKey(copy));
  },
};

export type FleetWorker = typeof worker;
serve(worker);
