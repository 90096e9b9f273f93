/** What a device takes, and how long the slowest board needs for it. */

import { type Field, type FieldName, sizeOf } from "./body.js";
import { type COMMANDS, FIELD_BYTES, MAX_ISSUER_NAME_BYTES } from "./constants.js";
import { DeviceError } from "./errors.js";
import type { Limits } from "./identity.js";

export type Command = keyof typeof COMMANDS;

const STAGED_COMMANDS: readonly Command[] = ["presign", "sign", "verify", "daaSign"];
const PROVISIONS: readonly Command[] = ["provision", "daaProvision", "daaProvisionSigner"];
/** The rest of a signed SigRL is shorter than one entry. */
const ENTRY_BYTES = { sigRl: 128, privRl: 32 } as const;

/* Each is more than twice what a Cortex-M0 at 16 MHz should need. */
const COMMAND_MS = 180_000;
const ENTRY_MS = 15_000;

function entriesIn(fields: readonly Field[], list: keyof typeof ENTRY_BYTES): number {
  const size = fields.find(([name]) => name === list)?.[1].length ?? 0;
  return Math.floor(size / ENTRY_BYTES[list]);
}

function tooLarge(input: FieldName, explanation: string, hint: string): DeviceError {
  return new DeviceError("too-large", { input, explanation, hint });
}

/** The name that takes the most room, of those whose size the caller chooses. */
function bulkiestOf(fields: readonly Field[]): FieldName {
  const roomOf = (name: FieldName) =>
    name in FIELD_BYTES ? 0 : sizeOf(fields.filter(([other]) => other === name));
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

export function checkLimits(command: Command, fields: readonly Field[], limits: Limits): void {
  // The device's own refusal says more where it has no storage at all.
  const hasStorage = limits.basenames > 0;
  if (command === "loadSigRl") {
    const entries = entriesIn(fields, "sigRl");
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
  storedEntries: number,
): number {
  if (command === "sign") return COMMAND_MS + ENTRY_MS * storedEntries;
  if (command !== "verify") return COMMAND_MS;
  return COMMAND_MS + ENTRY_MS * (entriesIn(fields, "sigRl") + entriesIn(fields, "privRl"));
}
