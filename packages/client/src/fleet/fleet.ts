import { type Agent, createAgent } from "../agent/agent.js";
import { checkCount, checkOptions, checkRange } from "../arguments.js";
import type { Client } from "../client.js";
import { patiently } from "../retrying.js";
import type { StateStore } from "../stored.js";
import { type Job, runPhase } from "./phase.js";
import type { PhaseReport } from "./tally.js";

export interface FleetOptions {
  /** With an admin's token, to make enrolment tokens. */
  client: Client;
  /** The group. Its members grow by `devices`, whose keys end with the run. */
  name: string;
  devices: number;
  /** How many in all. The default is one for each device, or with `seconds` no limit. */
  attestations?: number | undefined;
  /** After so long of attesting, no device begins again. */
  seconds?: number | undefined;
  /** How many devices work at once. The default is 8. */
  concurrency?: number | undefined;
  /** Ends the run, which then resolves to the report so far. */
  signal?: AbortSignal | undefined;
  /** Called up to ten times a second, and when a phase ends. */
  onProgress?: ((phase: "enrolment" | "attestation", soFar: PhaseReport) => void) | undefined;
}

export interface FleetReport {
  enrolment: PhaseReport;
  attestation: PhaseReport;
  cancelled: boolean;
}

const MOST_DEVICES = 10_000;
const DEFAULT_CONCURRENCY = 8;
/** Few and short-lived, because a cancelled run leaves some unused. */
const TOKENS = { batch: 100, lifetimeSeconds: 600, label: "fleet" };
const NO_STORE: StateStore = { load: () => undefined, save() {} };

async function* tokensFor({ client, name, devices, signal }: FleetOptions) {
  const { batch, ...terms } = TOKENS;
  for (let left = devices; left > 0; left -= batch) {
    const input = { name, count: Math.min(left, batch), ...terms };
    const { tokens } = await patiently((limits) => client.createTokens(input, limits), signal);
    yield* tokens.map(({ token }) => token);
  }
}

/** Each job adds a device to `agents`. These devices stand for nobody, so any basename will do. */
function enrolments(options: FleetOptions, agents: Agent[]) {
  const { client, name, signal } = options;
  const tokens = tokensFor(options);
  let basenames: Promise<Uint8Array[]> | undefined;
  return async (): Promise<Job | undefined> => {
    basenames ??= patiently((limits) => client.getGroupKey({ name }, limits), signal).then(
      ({ basename }) => (basename ? [basename] : []),
    );
    const terms = { name, basenames: await basenames };
    const { value: token } = await tokens.next();
    if (!token) return undefined;
    return async (signal) => {
      const agent = await createAgent({ client, store: NO_STORE });
      await agent.enrol({ ...terms, token, signal }).catch(async (error) => {
        await agent.wipe();
        throw error;
      });
      agents.push(agent);
      return "enrolled";
    };
  };
}

/** The device that has waited longest goes next. */
function attestations({ devices, attestations, seconds }: FleetOptions, agents: readonly Agent[]) {
  const idle = [...agents];
  const end = performance.now() + 1000 * (seconds ?? Number.POSITIVE_INFINITY);
  let left = attestations ?? (seconds === undefined ? devices : Number.POSITIVE_INFINITY);
  return async (): Promise<Job | undefined> => {
    const agent = left > 0 && performance.now() < end && idle.shift();
    if (!agent) return undefined;
    left--;
    return async (signal) =>
      (await agent.attest({ signal }).finally(() => idle.push(agent))).status;
  };
}

/**
 * Enrols devices with keys in software, has them attest, and reports how that went. They all sign
 * on this thread. It rejects only if it gets no group or no tokens: other failures are counted.
 *
 * @example
 * const { attestation } = await runFleet({ client, name: "trial", devices: 100, seconds: 10 });
 */
export async function runFleet(options: FleetOptions): Promise<FleetReport> {
  checkOptions(options, "runFleet", [
    ...(["client", "name", "devices", "attestations", "seconds"] as const),
    ...(["concurrency", "signal", "onProgress"] as const),
  ]);
  const { devices, concurrency = DEFAULT_CONCURRENCY, signal, onProgress } = options;
  checkCount(devices, "devices", 1, MOST_DEVICES);
  checkCount(concurrency, "concurrency", 1, MOST_DEVICES);
  checkCount(options.attestations ?? 0, "attestations", 0, Number.MAX_SAFE_INTEGER);
  checkRange(options.seconds ?? 0, "seconds", 0, Number.MAX_SAFE_INTEGER);

  const run = (phase: "enrolment" | "attestation", next: () => Promise<Job | undefined>) =>
    runPhase({
      concurrency: Math.min(concurrency, devices),
      signal,
      next,
      onProgress: (soFar) => onProgress?.(phase, soFar),
    });
  const agents: Agent[] = [];
  try {
    const enrolment = await run("enrolment", enrolments(options, agents));
    const attestation = await run("attestation", attestations(options, agents));
    return { enrolment, attestation, cancelled: signal?.aborted ?? false };
  } finally {
    await Promise.all(agents.map((agent) => agent.wipe()));
  }
}
