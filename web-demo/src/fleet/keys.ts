/** Copying a device's key, as someone with the device in their hands would. */

import { concatBytes, type Group } from "@anonattest/api";
import { keyInState } from "@anonattest/client/leak";
import { Problem } from "../lib/problem.js";
import type { Member } from "./member.js";

/** A member key file, or DAA's bare secret with its credential. Whoever gets one wipes it. */
export interface CopiedKey {
  key: Uint8Array;
  credential?: Uint8Array;
}

/** From the table of a bank in docs/device-protocol.md. */
const BANK = { bytes: 4096, state: 13, member: 3 };
const IN_BANK = {
  fp256bn: { epidKey: [1280, 144], daaKey: [1181, 32], daaCredential: [1343, 260] },
  "bls12-381": { epidKey: [1228, 140], daaKey: [1127, 32], daaCredential: [1283, 204] },
} as const;

/** What makes a file of DAA's bare key: docs/bls12-381-formats.md. */
const DAA_KEY_HEADERS = {
  fp256bn: [],
  "bls12-381": [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x44, 0x41, 1, 19, 2, 0],
};

type Kind = Pick<Group, "scheme" | "curve">;

function keyInFlash(flash: Uint8Array, { scheme, curve }: Kind): CopiedKey | undefined {
  const bank = [0, BANK.bytes].find((start) => flash[start + BANK.state] === BANK.member);
  if (bank === undefined) return undefined;
  const copy = ([offset, size]: readonly [number, number], header: number[] = []) =>
    concatBytes(Uint8Array.from(header), flash.subarray(bank + offset, bank + offset + size));
  const { epidKey, daaKey, daaCredential } = IN_BANK[curve];
  if (scheme === "epid") return { key: copy(epidKey) };
  return { key: copy(daaKey, DAA_KEY_HEADERS[curve]), credential: copy(daaCredential) };
}

function keyInCore(state: Uint8Array): CopiedKey | undefined {
  const key = keyInState(new TextDecoder().decode(state));
  return key && { key };
}

export async function copyKey({ database, device, group }: Member): Promise<CopiedKey> {
  const { id, enrolsOn } = device;
  const isInCore = enrolsOn === "core";
  const bytes = await database.slot(id, isInCore ? "core" : "flash").load();
  const copy = bytes && (isInCore ? keyInCore(bytes) : keyInFlash(bytes, group));
  bytes?.fill(0);
  if (!copy) throw new Problem(`${id} has no key yet`, "have it attest, which enrols it first");
  return copy;
}

export function wipeKey({ key, credential }: CopiedKey): void {
  key.fill(0);
  credential?.fill(0);
}
