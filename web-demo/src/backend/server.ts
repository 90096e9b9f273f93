/** The server that sent this page, and the session with it. */

import { API_LIMITS } from "@anonattest/api";
import { createClient } from "@anonattest/client";
import * as z from "zod";
import { factsOf, Problem } from "../lib/problem.js";
import { createSetting } from "../lib/setting.js";
import type { Backend } from "./backend.js";
import { clientThrough, type Relay, toPlain } from "./relay.js";

const UNAUTHENTICATED = 401;
/** All that a browser tells of a redirect that it did not follow. */
const REDIRECTED = 0;
/** A proxy may put the console under a path, and the API with it. */
const BASE = new URL(".", location.href);

const Session = z.object({
  token: z.string(),
  /** By this browser's clock, which may be far from the server's. The server may end it sooner. */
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
    if (reply.status === REDIRECTED) {
      const hint = "reload the page: a proxy may want you to sign in again";
      throw new Problem("the request was redirected, and did not reach the server", hint);
    }
    if (reply.status === UNAUTHENTICATED && storedSession.get() === stored) {
      storedSession.set(undefined);
      onEnded();
    }
    return reply;
  };
  return { relay, client: clientThrough(relay), caller: session.caller, isBlank: () => false };
}

/** A session whose cookie is lost would seem to end at once, for no reason. */
async function requireCookie(token: string): Promise<void> {
  try {
    await createClient({ url: BASE, token }).getStatus();
  } catch (error) {
    if (factsOf(error).code !== "unauthenticated") throw error;
    const hint = "allow cookies for this site, and let any proxy before it pass them on";
    throw new Problem("the token is right, but the session’s cookie did not come back", hint);
  }
}

/** The token is sent once, and never stored. */
export async function signIn(typed: string): Promise<void> {
  const token = typed.trim().replace(/^Bearer +/i, "");
  if (!/^[\x20-\x7e]+$/.test(token)) {
    throw new Problem("that is not a token", "paste the token alone, as one line of plain text");
  }
  const session = await createClient({ url: BASE, token }).createSession();
  await requireCookie(session.token);
  const expiresAt = new Date(Date.now() + 1000 * API_LIMITS.sessionSeconds);
  storedSession.set(JSON.stringify({ ...session, expiresAt }));
}

/** Without its token the session is of no use, even if the server cannot be told. */
export async function signOut({ client }: Backend): Promise<void> {
  await client.endSession({}, { timeoutSeconds: 5 }).catch(() => {});
  storedSession.set(undefined);
}
