/** Attesting with nothing but a copied key and what the authority publishes. */

import { type Challenge, type GroupKey, signedForm, toUtf8 } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { factsOf } from "../lib/problem.js";
import { loadDaa, loadEpid } from "../workers/schemes.js";
import type { Outcome } from "./device.js";
import type { CopiedKey } from "./keys.js";
import { outcomeOf } from "./member.js";

const payload = toUtf8("temperature=99.9");

function once(member: { wipe(): void }, sign: () => Uint8Array): Uint8Array {
  try {
    return sign();
  } finally {
    member.wipe();
  }
}

async function sign({ scheme, publicKey: group }: GroupKey, copy: CopiedKey, challenge: Challenge) {
  const { basename, sigRl } = challenge;
  const { message, nonce } = signedForm(scheme, challenge.message, payload);
  if (scheme === "daa") {
    const member = await (await loadDaa()).createMember({ group, ...copy });
    return once(member, () => member.sign(message, { nonce, basename }));
  }
  const member = await (await loadEpid()).createMember({ group, sigRl, key: copy.key });
  return once(member, () => member.sign(message, { basename }));
}

export async function impersonate(client: Client, name: string, copy: CopiedKey): Promise<Outcome> {
  const groupKey = await client.getGroupKey({ name });
  const challenge = await client.createChallenge({ name });
  try {
    const signature = await sign(groupKey, copy, challenge);
    const verdict = await client.attest({ name, challenge: challenge.id, signature, payload });
    return outcomeOf(verdict, "core");
  } catch (error) {
    const { code, message } = factsOf(error);
    if (code !== "revoked-signature") throw error;
    return outcomeOf({ status: code, explanation: message }, "core");
  }
}
