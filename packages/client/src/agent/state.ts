/** An agent's state, and the only way to change it. */

import { CURVES } from "@anonattest/api";
import * as z from "zod";
import { ClientError } from "../errors.js";
import type { Signer } from "../signers/signer.js";
import {
  loadState,
  type StateStore,
  type StoredFormat,
  saveState,
  storedBytes,
} from "../stored.js";

const AgentState = z.object({
  signer: z.string(),
  name: z.string(),
  scheme: z.enum(["epid", "daa"]),
  /** Earlier releases knew one curve, and did not name it. */
  curve: z.enum(CURVES).default("fp256bn"),
  groupId: z.hex(),
  group: storedBytes,
  ca: storedBytes,
  basenames: z.array(storedBytes),
  saved: storedBytes.optional(),
  /** Present until the device is a member. */
  join: z
    .object({
      token: z.hex().optional(),
      challenge: storedBytes.optional(),
      /** To a challenge, it is the response. */
      request: storedBytes.optional(),
    })
    .optional(),
  /** Of the token that it joined with. */
  tokenDigest: z.hex().optional(),
  /** The newest that it has seen. The digest is of the list without the CA's signature. */
  sigRl: z.object({ version: z.int().nonnegative(), digest: z.hex() }).optional(),
});

export type AgentState = z.output<typeof AgentState>;

const FORMAT: StoredFormat<AgentState> = {
  format: "anonattest-agent",
  version: 1,
  title: "an agent's state",
  fields: AgentState,
};

const SIGNER_NAMES: Record<string, string> = {
  software: "a key in software",
  hosted: "a TPM or another secure signer",
  device: "a board or the simulator",
};

const nameOf = (kind: string) => (Object.hasOwn(SIGNER_NAMES, kind) ? SIGNER_NAMES[kind] : kind);

/** Holds only what its store has taken. */
export class StateKeeper {
  readonly #store: StateStore;
  #state: AgentState | undefined;

  private constructor(store: StateStore, state: AgentState | undefined) {
    this.#store = store;
    this.#state = state;
  }

  static async open(store: StateStore, { kind }: Signer): Promise<StateKeeper> {
    const state = await loadState(store, FORMAT);
    if (!state || state.signer === kind) return new StateKeeper(store, state);
    state.saved?.fill(0);
    const cause = `this state is for ${nameOf(state.signer)}, not for ${nameOf(kind)}`;
    throw new ClientError("other-signer", cause, "give the signer that enrolled");
  }

  get state(): AgentState | undefined {
    return this.#state;
  }

  /** Wipes whichever secret is not in force afterwards. */
  async commit(next: AgentState): Promise<AgentState> {
    const secrets = [this.#state?.saved, next.saved];
    try {
      await saveState(this.#store, FORMAT, next);
      this.#state = next;
      return next;
    } finally {
      for (const secret of secrets) if (secret !== this.#state?.saved) secret?.fill(0);
    }
  }

  wipe(): void {
    this.#state?.saved?.fill(0);
  }
}
