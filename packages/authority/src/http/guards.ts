/** Who may call a route that is not public. */

import { type Access, ApiError } from "@anonattest/api";
import type { HonoRequest } from "hono";
import { callerWith } from "../administration/access.js";
import { callerInSession, isSessionToken } from "../administration/sessions.js";
import type { Caller, Context } from "../context.js";
import { cookiesOf } from "./cookies.js";

/** Browsers say where a request comes from. Older ones send only its origin. */
function isFromAnotherSite(request: HonoRequest): boolean {
  const site = request.header("sec-fetch-site");
  if (site !== undefined) return site !== "same-origin" && site !== "none";
  const origin = request.header("origin");
  if (origin === undefined) return false;
  return !URL.canParse(origin) || new URL(origin).host !== new URL(request.url).host;
}

async function authenticate(context: Context, request: HonoRequest): Promise<Caller> {
  const token = request.header("authorization")?.match(/^Bearer +(.+)$/i)?.[1];
  const caller = token && (await callerWith(context, token));
  if (caller) return caller;
  if (token && isSessionToken(token)) {
    const inSession = await callerInSession(context, token, cookiesOf(request));
    if (inSession) return inSession;
    const detail = "the session has ended, or its cookie did not come with its token";
    throw new ApiError("unauthenticated", detail, "sign in again, with cookies allowed");
  }
  throw new ApiError(
    "unauthenticated",
    token ? "the bearer token is wrong, expired or void" : "this needs a bearer token",
    "send the server's ANONATTEST_ADMIN_TOKEN, or a token from anonattest access create",
  );
}

/** `trusted` is a caller whom the host vouches for, as one who has opened the store itself. */
export async function authorise(
  context: Context,
  request: HonoRequest,
  access: Exclude<Access, "public">,
  trusted: Caller | undefined,
): Promise<Caller> {
  if (isFromAnotherSite(request)) {
    const hint = "call it from a program, or from this server's own pages";
    throw new ApiError("cross-site", "pages of other sites cannot call this", hint);
  }
  const caller = trusted ?? (await authenticate(context, request));
  if (access === "read" || caller.role === "admin") return caller;
  throw new ApiError("forbidden", "the token is read-only", "use a token with the role of admin");
}
