/** The server that sent this page, and the session with it. */

import { createClient } from "@anonattest/client";
import * as z from "zod";
import { Problem } from "../lib/problem.js";
import { createSetting } from "../lib/setting.js";
import type { Backend } from "./backend.js";
import { clientThrough, type Relay, toPlain } from "./relay.js";

const UNAUTHENTICATED = 401;
/** A proxy may put the console under a path, and the API with it. */
const BASE = new URL(".", location.href);

const Session = z.object({
  token: z.string(),
  expiresAt: z.string(),
  caller: z.object({ name: z.string(), role: z.enum(["admin", "read-only"]) }),
});

/** It holds half of the session's secret. The other half is a cookie that script cannot read. */
export const storedSession = createSetting("session");

function parseSession(stored: string) {
  try {
    const session = Session.parse(JSON.parse(stored));
    return Date.parse(session.expiresAt) > Date.now() ? session : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined without a live session. `onEnded` is called when the server no longer takes it. */
export function serverBackend(
  stored: string | undefined,
  onEnded: () => void,
): Backend | undefined {
  const session = stored && parseSession(stored);
  if (!session) return undefined;
  const relay: Relay = async ({ path, method, headers, body }, signal) => {
    const reply = await fetch(new URL(path, BASE), {
      ...{ method, body, redirect: "manual", signal: signal ?? null },
      headers: { ...headers, authorization: `Bearer ${session.token}` },
    })
      .then(toPlain)
      .catch(() => {
        signal?.throwIfAborted();
        const hint = "check the connection, and that anonattest serve is running";
        throw new Problem("the server does not answer", hint);
      });
    if (reply.status === UNAUTHENTICATED && storedSession.get() === stored) {
      storedSession.set(undefined);
      onEnded();
    }
    return reply;
  };
  return { relay, client: clientThrough(relay), caller: session.caller, isBlank: () => false };
}

/** The token is sent once, and never stored. */
export async function signIn(typed: string): Promise<void> {
  const token = typed.trim().replace(/^Bearer +/i, "");
  if (!/^[\x20-\x7e]+$/.test(token)) {
    throw new Problem("that is not a token", "paste the token alone, as one line of plain text");
  }
  storedSession.set(JSON.stringify(await createClient({ url: BASE, token }).createSession()));
}

/** Without its token the session is of no use, even if the server cannot be told. */
export async function signOut({ client }: Backend): Promise<void> {
  await client.endSession({}, { timeoutSeconds: 5 }).catch(() => {});
  storedSession.set(undefined);
}
