/**
 * Whoever chooses a SigRL can ask whether this device made a given signature. So only the CA may,
 * and it may not take a question back by returning to an older list, or by changing one.
 */

import { areEqual, digestOf } from "@anonattest/api";
import { ClientError } from "../errors.js";
import { loadEpid } from "../schemes.js";
import type { SignRequest } from "../signers/signer.js";
import type { AgentState, StateKeeper } from "./state.js";

export const SIG_RL_ENTRY_BYTES = 128;
const DISTRUST = "the server is out of date or dishonest: tell the group's operator";

export class SigRlGuard {
  readonly maxEntries: number;
  readonly #keeper: StateKeeper;
  #admitted: SignRequest["sigRl"];

  constructor(keeper: StateKeeper, maxEntries: number) {
    this.#keeper = keeper;
    this.maxEntries = maxEntries;
  }

  /** The list to sign against. Its version is in the store before this returns. */
  async admit(state: AgentState, file: Uint8Array | undefined): Promise<SignRequest["sigRl"]> {
    const { group, ca, sigRl: newest } = state;
    if (state.scheme !== "epid" || (!file && !newest)) return undefined;
    if (!file) throw new ClientError("list-missing", "the challenge has no SigRL", DISTRUST);
    if (this.#admitted && areEqual(file, this.#admitted.file)) return this.#admitted;

    const { createRevocationList, openSignedFile } = await loadEpid();
    const digest = digestOf(await openSignedFile({ type: "sigRl", file, ca }).catch(blameSigRl));
    const list = createRevocationList({ kind: "sigRl", group, ca, file });
    const { version, count } = await list.catch(blameSigRl);
    if (newest && version < newest.version) {
      const cause = `the challenge has SigRL version ${version}, but this device has seen version ${newest.version}`;
      throw new ClientError("list-older", cause, DISTRUST);
    }
    if (version === newest?.version && digest !== newest.digest) {
      const cause = `this device has seen other entries as SigRL version ${version}`;
      throw new ClientError("list-conflict", cause, DISTRUST);
    }
    if (version !== newest?.version) {
      await this.#keeper.commit({ ...state, sigRl: { version, digest } });
    }
    // After the commit, so that a list which is too long still shuts out the older ones.
    this.#admitted = undefined;
    if (count > this.maxEntries) {
      const cause = `the SigRL has ${count} entries, but this device signs against at most ${this.maxEntries}`;
      throw new ClientError("too-large", cause, "raise that limit, or ask for a successor group");
    }
    this.#admitted = { file, version };
    return this.#admitted;
  }
}

/** The SDK calls it "file", which would tell a reader nothing here. */
async function blameSigRl(error: unknown): Promise<never> {
  const { AnonattestError } = await loadEpid();
  if (!(error instanceof AnonattestError) || error.input !== "file") throw error;
  const { reason, explanation } = error;
  throw new AnonattestError(reason, { input: "sigRl", explanation, hint: DISTRUST });
}
