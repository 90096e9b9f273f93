import { ApiError } from "@anonattest/api";
import type { CallOptions } from "./client.js";
import { pause } from "./waiting.js";

export const ATTEMPTS = 4;
const LONGEST_WAIT_SECONDS = 30;
const TIMEOUT_SECONDS = 60;
/** Far more than any reply that holds no list. */
export const SMALL_REPLY_BYTES = 256 * 1024;

export type Limits = Omit<CallOptions, "known">;

/** Makes a call with a deadline and a bound on its reply, and again after a short Retry-After. */
export async function patiently<Reply>(
  call: (limits: Limits) => Promise<Reply>,
  signal: AbortSignal | undefined,
  maxReplyBytes = SMALL_REPLY_BYTES,
): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call({ signal, timeoutSeconds: TIMEOUT_SECONDS, maxReplyBytes });
    } catch (error) {
      const seconds = error instanceof ApiError ? error.retryAfter : undefined;
      if (!seconds || seconds > LONGEST_WAIT_SECONDS || attempt === ATTEMPTS) throw error;
      // Devices that were turned away together should not come back together.
      await pause(seconds * (1 + Math.random() / 2), signal);
    }
  }
}
