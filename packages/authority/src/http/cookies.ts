import type { HonoRequest } from "hono";
import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import type { WithCookie } from "../context.js";

export const cookiesOf = (request: HonoRequest) => parse(request.header("cookie") ?? "");

/**
 * Behind a proxy, its header or the page's origin tells. Neither needs trust: a caller who lies
 * only restricts its own cookie.
 */
function isOverHttps(request: HonoRequest): boolean {
  const signs = [request.url, request.header("x-forwarded-proto"), request.header("origin")];
  return signs.some((sign) => /^https\b/i.test(sign ?? ""));
}

/** For the whole host, since a proxy may put the API under a path that is not known here. */
export function cookieHeader(request: HonoRequest, cookie: WithCookie<unknown>["cookie"]): string {
  return generateCookie(cookie.name, cookie.value, {
    path: "/",
    maxAge: cookie.seconds,
    httpOnly: true,
    sameSite: "Strict",
    secure: isOverHttps(request),
  });
}
