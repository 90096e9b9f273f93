/**
 * Without a resource manager, what a program loads stays loaded when its connection ends, and swtpm
 * has room for three objects. These functions free what a signer lost, on an exclusive connection.
 */

import type { Channel } from "./channel.js";
import { flushContext, listObjects, listSessions, readPublic, typeOfHandle } from "./commands.js";
import { HT } from "./constants.js";
import { TpmRefusal } from "./errors.js";
import { EMPTY } from "./marshal.js";
import { ENDORSEMENT_KINDS, endorsementTemplate, hasHead, signingHead } from "./templates.js";

export interface LoadedKey {
  readonly handle: number;
  readonly publicArea: Uint8Array;
}

/** What may be another program's. */
export interface Inventory {
  readonly objects: readonly LoadedKey[];
  readonly sessions: readonly number[];
}

/** Flushes signing keys, whose template is ours alone, and lists all else. */
export async function flushSigningKeys(channel: Channel): Promise<Inventory> {
  const objects: LoadedKey[] = [];
  for (const handle of await channel.run(listObjects())) {
    const publicArea = await channel.run(readPublic(handle)).catch((error) => {
      if (error instanceof TpmRefusal) return EMPTY; // a hash sequence has no public area
      throw error;
    });
    if (hasHead(publicArea, signingHead())) await channel.run(flushContext(handle));
    else objects.push({ handle, publicArea });
  }
  return { objects, sessions: await channel.run(listSessions()) };
}

/**
 * Follows a connection that broke, at once. Any program may load an endorsement key or start a policy
 * session, so of those it flushes only what was not there `before`.
 */
export async function flushAfterBreak(channel: Channel, before: Inventory): Promise<void> {
  const { objects, sessions } = await flushSigningKeys(channel);
  const heads = ENDORSEMENT_KINDS.map((kind) => endorsementTemplate(kind).head);
  const keys = objects.filter(({ publicArea }) => heads.some((head) => hasHead(publicArea, head)));
  const suspects = [
    ...keys.map(({ handle }) => handle),
    ...sessions.filter((handle) => typeOfHandle(handle) === HT.POLICY_SESSION),
  ];
  const others = [...before.objects.map(({ handle }) => handle), ...before.sessions];
  for (const handle of suspects) {
    if (!others.includes(handle)) await channel.run(flushContext(handle));
  }
}
