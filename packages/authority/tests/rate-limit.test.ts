import { EventEmitter } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { createRateCheck } from "../src/node/rate-limit.ts";

afterEach(() => vi.useRealTimers());

test("requests that come one after another are limited by the second", async () => {
  vi.useFakeTimers();
  const check = createRateCheck({ rateLimit: 2 });
  const socket = Object.assign(new EventEmitter(), { remoteAddress: "192.0.2.1" });
  async function ask() {
    const reply = new EventEmitter();
    const refusal = await check({ socket, headers: {} }, reply);
    reply.emit("close");
    return refusal?.code;
  }
  expect([await ask(), await ask(), await ask()]).toEqual([undefined, undefined, "rate-limited"]);
  vi.advanceTimersByTime(1001);
  expect(await ask()).toBeUndefined();
});
