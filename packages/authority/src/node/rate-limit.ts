/** Each client's requests: in a second, and at once. Its address is held only here, and only so long. */

import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { ApiError } from "@anonattest/api";
import ipaddr from "ipaddr.js";
import { RateLimiterMemory } from "rate-limiter-flexible";

const DEFAULT_RATE = 200;
/** Loopback is the operator, or a proxy that carries everybody. */
const DEFAULT_LOOPBACK_RATE = 10_000;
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
  /** Without a proxy, a connection has one client. */
  const peers = new WeakMap<object, ReturnType<typeof clientOf>>();
  const underWay = new Map<string, number>();

  /** What each connection has yet to release. A pipelined reply that is dropped never closes. */
  const releases = new WeakMap<Socket, Set<() => void>>();

  function releasesOf(socket: Socket): Set<() => void> {
    const known = releases.get(socket);
    if (known) return known;
    const pending = new Set<() => void>();
    releases.set(socket, pending);
    socket.once("close", () => {
      for (const release of pending) release();
    });
    return pending;
  }

  /** A request counts until its reply has been sent, however slowly that is read. */
  function enter(key: string, socket: Socket, reply: ServerResponse): number {
    const count = (underWay.get(key) ?? 0) + 1;
    underWay.set(key, count);
    const pending = releasesOf(socket);
    function release(): void {
      if (!pending.delete(release)) return;
      const left = (underWay.get(key) as number) - 1;
      if (left > 0) underWay.set(key, left);
      else underWay.delete(key);
    }
    pending.add(release);
    reply.once("close", release);
    return count;
  }

  return async (request: IncomingMessage, reply: ServerResponse): Promise<ApiError | undefined> => {
    const client = peers.get(request.socket) ?? clientOf(addressOf(request, proxies));
    if (proxies === 0) peers.set(request.socket, client);
    const { key, isLoopback } = client;
    const limiter = isLoopback ? loopback : remote;
    const refusal = (when: string) => {
      const detail = `this client has made more than ${limiter.points} requests ${when}`;
      return new ApiError("rate-limited", detail, "slow down", { retryAfter: 1 });
    };
    if (enter(key, request.socket, reply) > limiter.points) return refusal("at once");
    return limiter.consume(key).then(
      () => undefined,
      () => refusal("in a second"),
    );
  };
}
