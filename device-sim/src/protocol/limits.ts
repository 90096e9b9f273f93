/** What a device takes, and how long the slowest board needs for it. */

import type { Curve } from "../curves.js";
import { type Field, type FieldName, fixedSizeOf, sizeOf } from "./body.js";
import { type COMMANDS, CURVE_BYTES, MAX_ISSUER_NAME_BYTES } from "./constants.js";
import { DeviceError } from "./errors.js";
import type { Limits } from "./identity.js";

export type Command = keyof typeof COMMANDS;

const STAGED_COMMANDS: readonly Command[] = ["presign", "sign", "verify", "daaSign"];
const PROVISIONS: readonly Command[] = ["provision", "daaProvision", "daaProvisionSigner"];
const PRIV_RL_ENTRY_BYTES = 32;
/** What a signed PrivRL or SigRL has beside its entries. */
const LIST_OVERHEAD_BYTES = { fp256bn: 92, "bls12-381": 100 };

/**
 * For any command, for each entry that it signs or verifies against, and for each entry whose points
 * it decodes. Each is more than twice what the slowest board should need: a Cortex-M0 at 16 MHz, or
 * for the lists of BLS12-381, which that has no RAM for, the Pico.
 */
const WORK_MS = {
  fp256bn: { command: 180_000, entry: 15_000, decoding: 0 },
  "bls12-381": { command: 540_000, entry: 15_000, decoding: 2000 },
};

/** What a device has said of itself, as far as a request depends on it. */
export interface Profile {
  readonly curve: Curve;
  readonly limits: Limits;
}

/** Exact for a signed PrivRL or SigRL, and otherwise near. */
function entriesIn(
  fields: readonly Field[],
  list: "sigRl" | "privRl" | "verifierRl",
  curve: Curve,
) {
  const size = fields.find(([name]) => name === list)?.[1].length ?? 0;
  const { point } = CURVE_BYTES[curve].epid;
  const entryBytes = { sigRl: 2 * point, privRl: PRIV_RL_ENTRY_BYTES, verifierRl: point }[list];
  return Math.floor(Math.max(0, size - LIST_OVERHEAD_BYTES[curve]) / entryBytes);
}

function tooLarge(input: FieldName, explanation: string, hint: string): DeviceError {
  return new DeviceError("too-large", { input, explanation, hint });
}

/** The name that takes the most room, of those whose size the caller chooses. */
function bulkiestOf(fields: readonly Field[]): FieldName {
  const roomOf = (name: FieldName) =>
    sizeOf(fields.filter((field) => field[0] === name && fixedSizeOf(field) === undefined));
  const names = fields.map(([name]) => name);
  return names.reduce((one, other) => (roomOf(other) > roomOf(one) ? other : one));
}

function hintForExcess(command: Command, input: FieldName): string {
  if (command === "verify") return "verify with the SDK, which takes more";
  if (input === "message") return "sign the message's digest instead";
  if (input !== "basename") return "check that it is the right file";
  return PROVISIONS.includes(command)
    ? "list fewer or shorter basenames"
    : "give a shorter basename";
}

function checkBytes(command: Command, fields: readonly Field[], limit: number): void {
  const size = sizeOf(fields);
  if (size <= limit) return;
  const input = bulkiestOf(fields);
  const explanation = `the request has ${size} bytes, but the device takes at most ${limit}`;
  throw tooLarge(input, explanation, hintForExcess(command, input));
}

export function checkLimits(
  command: Command,
  fields: readonly Field[],
  { curve, limits }: Profile,
): void {
  // The device's own refusal says more where it has no storage at all.
  const hasStorage = limits.basenames > 0;
  if (command === "loadSigRl") {
    const entries = entriesIn(fields, "sigRl", curve);
    if (limits.sigRlEntries === 0 || entries <= limits.sigRlEntries) return;
    const explanation = `the list has ${entries} entries, but the device holds at most ${limits.sigRlEntries}`;
    throw tooLarge("sigRl", explanation, "ask the issuer for a shorter list, or for a new group");
  }
  const basenames = fields.filter(([name]) => name === "basename").length;
  if (PROVISIONS.includes(command) && hasStorage && basenames > limits.basenames) {
    const explanation = `the policy has ${basenames} basenames, but the device holds at most ${limits.basenames}`;
    throw tooLarge("basename", explanation, "list fewer, or allow any");
  }
  if (
    fields.some(([name, value]) => name === "issuerName" && value.length > MAX_ISSUER_NAME_BYTES)
  ) {
    const explanation = `the issuer's name has more than ${MAX_ISSUER_NAME_BYTES} bytes`;
    throw tooLarge("issuerName", explanation, "use a shorter one");
  }
  const stagedBytes = STAGED_COMMANDS.includes(command) ? limits.stagedBytes : 0;
  checkBytes(command, fields, Math.max(limits.ramBytes, stagedBytes));
}

export function workMsOf(
  command: Command,
  fields: readonly Field[],
  curve: Curve,
  storedEntries: number,
): number {
  const { command: base, entry, decoding } = WORK_MS[curve];
  if (command === "sign") return base + entry * storedEntries;
  const proofs = entriesIn(fields, "sigRl", curve);
  const decoded = proofs + entriesIn(fields, "verifierRl", curve);
  const tested = command === "verify" ? proofs + entriesIn(fields, "privRl", curve) : 0;
  return base + decoding * decoded + entry * tested;
}
