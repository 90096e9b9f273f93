/** Requests a second for each client. Its address is held in memory for that second, and only here. */

import type { IncomingMessage } from "node:http";
import { ApiError } from "@anonattest/api";
import ipaddr from "ipaddr.js";
import { RateLimiterMemory } from "rate-limiter-flexible";

export const DEFAULT_RATE = 200;
/** Loopback is the operator, or a proxy that carries everybody. */
export const DEFAULT_LOOPBACK_RATE = 10_000;
/** One site has a whole /64 of IPv6. */
const SITE_PARTS = 4;

export interface RateOptions {
  /** For every address, in place of both defaults. */
  rateLimit?: number | undefined;
  /** How many proxies stand before the server, each adding to X-Forwarded-For. */
  proxies?: number | undefined;
}

/** Entries further to the left are the client's own word. Some proxies add the port. */
function addressOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const peer = socket.remoteAddress ?? "0.0.0.0";
  if (proxies === 0) return peer;
  const [entry = ""] = String(headers["x-forwarded-for"]).split(",").slice(-proxies);
  const address = entry.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipaddr.isValid(address) ? address : peer;
}

function clientOf(text: string): { key: string; isLoopback: boolean } {
  const address = ipaddr.process(text);
  const key = "parts" in address ? address.parts.slice(0, SITE_PARTS).join() : address.toString();
  return { key, isLoopback: address.range() === "loopback" };
}

/** The check gives the error to answer with, if the client has had its share. */
export function createRateCheck({ rateLimit, proxies = 0 }: RateOptions) {
  const limiterOf = (points: number) => new RateLimiterMemory({ points, duration: 1 });
  const remote = limiterOf(rateLimit ?? DEFAULT_RATE);
  const loopback = limiterOf(rateLimit ?? DEFAULT_LOOPBACK_RATE);
  return (request: IncomingMessage): Promise<ApiError | undefined> => {
    const { key, isLoopback } = clientOf(addressOf(request, proxies));
    const limiter = isLoopback ? loopback : remote;
    return limiter.consume(key).then(
      () => undefined,
      () => {
        const detail = `this client has made more than ${limiter.points} requests in a second`;
        return new ApiError("rate-limited", detail, "slow down", { retryAfter: 1 });
      },
    );
  };
}
