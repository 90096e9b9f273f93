/** The batch that is being handed over. It is outside React, so that it outlasts a lapsed session. */

import type { Output } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { useSyncExternalStore } from "react";
import { createObservable } from "../../../lib/observable.js";
import type { Batch } from "./batch.js";

export type Token = Output<"createTokens">["tokens"][number];

export type PendingKeys = { kind: "key"; batch: Batch<Uint8Array>; firstNumber: number };
export type PendingTokens = { kind: "token"; batch: Batch<Token> };
export type Pending = (PendingKeys | PendingTokens) & {
  groupName: string;
  hasTriedToLeave?: true;
};

const handover = createObservable<Pending | undefined>(undefined);
let guards: AbortController | undefined;

/** Ends the handover if nothing would be lost. Otherwise it stops the batch, and warns. */
export function tryToLeave(): void {
  const pending = handover.get();
  if (pending?.batch.isAtRisk) {
    pending.batch.stop();
    handover.set({ ...pending, hasTriedToLeave: true });
  } else endHandover();
}

/** A move through the history, such as Back, cannot be refused, so it is undone. */
function guardExits({ batch }: Pending, signal: AbortSignal): void {
  const home = location.hash;
  function onMove(): void {
    if (location.hash === home || location.hash.startsWith("#/sign-in")) return;
    if (batch.isAtRisk) location.hash = home;
    tryToLeave();
  }
  addEventListener("hashchange", onMove, { signal });
  addEventListener("beforeunload", (event) => batch.isAtRisk && event.preventDefault(), { signal });
}

export function beginHandover(client: Client, next: Pending): void {
  if (handover.get()) return;
  guards = new AbortController();
  guardExits(next, guards.signal);
  next.batch.run(client);
  handover.set(next);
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
  const pending = handover.get();
  guards?.abort();
  pending?.batch.stop();
  if (pending?.kind === "key") wipe(pending.batch);
  handover.set(undefined);
}

export const usePending = () => useSyncExternalStore(handover.subscribe, handover.get);
