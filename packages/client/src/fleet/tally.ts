/** Counts and latencies, in memory that does not grow with a run's length. */

export interface PhaseReport {
  /** Calls that ended, in any way. */
  count: number;
  seconds: number;
  perSecond: number;
  /** To within 1%. Each includes the device's own work. All are 0 if no call ended. */
  latencyMs: { p50: number; p90: number; p99: number; max: number };
  /** How many calls gave each status word, or "enrolled". */
  outcomes: Record<string, number>;
  /** How many failed with each `code` of an `ApiError`, or `reason` of another error. */
  errors: Record<string, number>;
}

const BUCKET_RATIO = 1.01;
const SHORTEST_MS = 0.001;

function increase<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export class Tally {
  readonly #buckets = new Map<number, number>();
  readonly #names = { outcomes: new Map<string, number>(), errors: new Map<string, number>() };
  #count = 0;
  #maxMs = 0;

  add(kind: "outcomes" | "errors", name: string, latencyMs: number): void {
    const bucket = Math.ceil(Math.log(Math.max(latencyMs, SHORTEST_MS)) / Math.log(BUCKET_RATIO));
    increase(this.#buckets, bucket);
    increase(this.#names[kind], name);
    this.#count++;
    this.#maxMs = Math.max(this.#maxMs, latencyMs);
  }

  report(seconds: number): PhaseReport {
    const at = (share: number) => this.#percentile(share);
    return {
      count: this.#count,
      seconds,
      perSecond: seconds > 0 ? this.#count / seconds : 0,
      latencyMs: { p50: at(0.5), p90: at(0.9), p99: at(0.99), max: this.#maxMs },
      outcomes: Object.fromEntries(this.#names.outcomes),
      errors: Object.fromEntries(this.#names.errors),
    };
  }

  #percentile(share: number): number {
    let seen = 0;
    for (const [bucket, count] of [...this.#buckets].sort(([one], [other]) => one - other)) {
      seen += count;
      if (seen >= share * this.#count) return Math.min(BUCKET_RATIO ** bucket, this.#maxMs);
    }
    return 0;
  }
}
