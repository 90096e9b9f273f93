/** What the form holds. The page and its worker share it. */

import type { SchemeName } from "@anonattest/api";
import { asFile, asHex, asText, type Spelt } from "../../lib/spelt.js";

export const LABELS = {
  group: "Group key",
  signature: "Signature",
  message: "Message",
  nonce: "Nonce",
  otherSignature: "Second signature",
  otherMessage: "Second message",
  otherNonce: "Second nonce",
  basename: "Basename",
  ca: "CA certificate",
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
} as const;

export type Slot = keyof typeof LABELS;
export const SLOTS = Object.keys(LABELS) as Slot[];

const TEXT_SLOTS = ["message", "nonce", "otherMessage", "otherNonce", "basename"] as const;
export type TextSlot = (typeof TEXT_SLOTS)[number];
export type FileSlot = Exclude<Slot, TextSlot>;

export type Inputs = { [Name in FileSlot]?: File | undefined } & Record<TextSlot, Spelt> & {
    raw: boolean;
    listsFirst: boolean;
    /** Without it, the second signature, message and nonce are ignored. */
    isLinking: boolean;
  };

export const fileOf = (name: string, bytes: Uint8Array) => new File([bytes as BlobPart], name);

export const BLANK: Inputs = {
  message: asText(""),
  otherMessage: asText(""),
  basename: asText(""),
  nonce: asHex(""),
  otherNonce: asHex(""),
  raw: false,
  listsFirst: false,
  isLinking: false,
};

export const isTextSlot = (slot: Slot): slot is TextSlot => TEXT_SLOTS.includes(slot as TextSlot);
export const kindOf = (slot: FileSlot) => (slot === "otherSignature" ? "signature" : slot);

export function isFilled(value: File | Spelt | undefined): boolean {
  if (!value || value instanceof File) return value !== undefined;
  return value.form === "file" ? Boolean(value.file) : value.form === "empty" || value.text !== "";
}

export const isBlank = (inputs: Inputs) => !SLOTS.some((slot) => isFilled(inputs[slot]));

/** The change that puts a file into a field. */
export function placing(slot: Slot, file: File): Partial<Inputs> {
  return {
    [slot]: isTextSlot(slot) ? asFile(file) : file,
    ...(slot.startsWith("other") && { isLinking: true }),
  };
}

/** The fields that need a file and have none. */
export function missingOf(inputs: Inputs): Slot[] {
  return SLOTS.filter((slot) => {
    if (isFilled(inputs[slot]) || (slot.startsWith("other") && !inputs.isLinking)) return false;
    if (isTextSlot(slot)) return inputs[slot].form === "file";
    return slot === "group" || kindOf(slot) === "signature";
  });
}

/** Why a nonce would go unchecked. The command line calls that wrong usage. */
export function nonceConflict(scheme: SchemeName | undefined, raw: boolean): string | undefined {
  if (scheme === "epid") return "EPID has no envelope for a nonce: put it in the message";
  return raw ? "a raw message has no envelope for a nonce: clear it, or turn raw off" : undefined;
}
