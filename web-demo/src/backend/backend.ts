import type { Role } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { createContext, useContext } from "react";
import type { Relay } from "./relay.js";

/** The authority that the pages talk to: a server, or a worker of this tab. */
export interface Backend {
  readonly client: Client;
  /** For a worker that needs a client of its own. */
  readonly relay: Relay;
  readonly caller: { name: string; role: Role };
  /** True while the tab has no database yet. Any request loads the engine, and makes one. */
  isBlank(): boolean;
}

/** `anonattest serve` says so in the page that it sends. */
export const IS_SERVED =
  document.querySelector<HTMLMetaElement>('meta[name="anonattest-backend"]')?.content === "server";

export const BackendContext = createContext<Backend | undefined>(undefined);

export function useBackend(): Backend {
  const backend = useContext(BackendContext);
  if (!backend) throw new Error("this page needs the store, and its route must say so");
  return backend;
}

/** A read-only token may look at everything, and change nothing. */
export const useIsAdmin = () => useBackend().caller.role === "admin";
