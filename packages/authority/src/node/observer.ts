/** Logs and metrics. Neither is ever given an address, a path, a body or a token. */

import type { Logger } from "pino";
import { Counter, collectDefaultMetrics, Histogram, Registry } from "prom-client";
import type { Observer } from "../context.js";

const SECONDS_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
/** A store that is down fails every request, and one line a second says so. */
const REPEAT_MILLISECONDS = 1000;

export function createObserver(log: Logger): Observer {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const requests = new Counter({
    name: "anonattest_http_requests_total",
    help: "Requests, by operation and HTTP status",
    labelNames: ["operation", "status"],
    registers,
  });
  const durations = new Histogram({
    name: "anonattest_http_request_duration_seconds",
    help: "From a request's headers to its reply",
    labelNames: ["operation"],
    buckets: SECONDS_BUCKETS,
    registers,
  });
  const verdicts = new Counter({
    name: "anonattest_attestations_total",
    help: "Verdicts, by group and status",
    labelNames: ["group", "status"],
    registers,
  });
  const loggedAt = new Map<string, number>();

  function isRepeat(code: string): boolean {
    const now = Date.now();
    if (now - (loggedAt.get(code) ?? 0) < REPEAT_MILLISECONDS) return true;
    loggedAt.set(code, now);
    return false;
  }

  return {
    onRequest({ operation = "none", status, seconds, caller, error }) {
      requests.inc({ operation, status });
      durations.observe({ operation }, seconds);
      const milliseconds = Math.round(1000 * seconds);
      const fields = { operation, status, milliseconds, caller: caller?.name, code: error?.code };
      if (error && status >= 500 && !isRepeat(error.code)) {
        // A driver's error may hold the values of a row, so only its stack is taken.
        log.error({ ...fields, cause: Object(error.cause).stack }, error.message);
      } else if (error && (status === 401 || status === 429) && !isRepeat(error.code)) {
        log.warn(fields, error.message);
      } else {
        log[caller ? "info" : "debug"](fields, "request");
      }
    },
    onVerdict: (group, status) => verdicts.inc({ group, status }),
    metrics: () => registry.metrics(),
  };
}
