/** The batch that is being handed over. It is outside React, so that it outlasts a lapsed session. */

import type { Output } from "@anonattest/api";
import { useSyncExternalStore } from "react";
import type { Batch } from "./batch.js";

export type Token = Output<"createTokens">["tokens"][number];

export type PendingKeys = { kind: "key"; batch: Batch<Uint8Array>; firstNumber: number };
export type PendingTokens = { kind: "token"; batch: Batch<Token> };
export type Pending = (PendingKeys | PendingTokens) & { groupName: string };

let pending: Pending | undefined;
const changes = new EventTarget();

function warnOfLoss(event: BeforeUnloadEvent): void {
  if (pending?.batch.isAtRisk) event.preventDefault();
}

function replace(next: Pending | undefined): void {
  pending = next;
  if (next) addEventListener("beforeunload", warnOfLoss);
  else removeEventListener("beforeunload", warnOfLoss);
  changes.dispatchEvent(new Event("change"));
}

export function beginHandover(next: Pending): void {
  if (pending) return;
  next.batch.run();
  replace(next);
}

/** Also those of a request that is still under way. */
function wipe(batch: Batch<Uint8Array>): void {
  const wipeAll = () => {
    for (const key of batch.items) key.fill(0);
  };
  wipeAll();
  batch.subscribe(wipeAll);
}

/** Wipes the keys. Tokens are strings, which cannot be. */
export function endHandover(): void {
  pending?.batch.stop();
  if (pending?.kind === "key") wipe(pending.batch);
  replace(undefined);
}

function subscribe(onChange: () => void): () => void {
  changes.addEventListener("change", onChange);
  return () => changes.removeEventListener("change", onChange);
}

export const usePending = () => useSyncExternalStore(subscribe, () => pending);
