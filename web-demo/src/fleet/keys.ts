/** Copying a device's key, as someone with the device in their hands would. */

import { fromBase64, type SchemeName } from "@anonattest/api";
import { Problem } from "../lib/problem.js";
import type { FleetDatabase } from "./database.js";
import type { FleetDevice } from "./device.js";

/** A member key file, or DAA's bare secret with its credential. Whoever gets one wipes it. */
export interface CopiedKey {
  key: Uint8Array;
  credential?: Uint8Array;
}

/** From the table of a bank in docs/device-protocol.md. */
const BANK = { bytes: 4096, state: 13, member: 3 };
const IN_BANK = { epidKey: [1280, 144], daaKey: [1181, 32], daaCredential: [1343, 260] } as const;

function keyInFlash(flash: Uint8Array, scheme: SchemeName): CopiedKey | undefined {
  const bank = [0, BANK.bytes].find((start) => flash[start + BANK.state] === BANK.member);
  if (bank === undefined) return undefined;
  const copy = ([offset, size]: readonly [number, number]) =>
    flash.slice(bank + offset, bank + offset + size);
  if (scheme === "epid") return { key: copy(IN_BANK.epidKey) };
  return { key: copy(IN_BANK.daaKey), credential: copy(IN_BANK.daaCredential) };
}

/** docs/client.md has the format. */
function keyInState(state: Uint8Array): CopiedKey | undefined {
  const { saved, join } = JSON.parse(new TextDecoder().decode(state));
  return join ? undefined : { key: fromBase64(saved) };
}

export async function copyKey(database: FleetDatabase, device: FleetDevice): Promise<CopiedKey> {
  const { id, enrolsOn, group } = device;
  const isInCore = enrolsOn === "core";
  const bytes = await database.slot(id, isInCore ? "core" : "flash").load();
  const copy = bytes && (isInCore ? keyInState(bytes) : keyInFlash(bytes, group.scheme));
  bytes?.fill(0);
  if (!copy) throw new Problem(`${id} has no key yet`, "have it attest, which enrols it first");
  return copy;
}

export function wipeKey({ key, credential }: CopiedKey): void {
  key.fill(0);
  credential?.fill(0);
}
