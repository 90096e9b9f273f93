/** The steps of a join. Each stores what it gives before anyone can send it. */

import { areEqual, digestOf, ENROLMENT_TOKEN_BYTES, joinNonceOf, toUtf8 } from "@anonattest/api";
import { ClientError } from "../errors.js";
import type { JoinMessage, Signer } from "../signers/signer.js";
import type { AgentState, StateKeeper } from "./state.js";
import type { Terms } from "./terms.js";

const TOKEN_DIGITS = 2 * ENROLMENT_TOKEN_BYTES;

/** The error does not show the token, which is secret. */
export function tokenOf(token: string | undefined): string | undefined {
  if (token === undefined) return undefined;
  if (token.length === TOKEN_DIGITS && /^[0-9a-f]*$/i.test(token)) return token.toLowerCase();
  const cause = `the enrolment token is not ${TOKEN_DIGITS} hex digits`;
  throw new ClientError("token-malformed", cause, "give one whole token, and not its id");
}

export const digestOfToken = (token: string | undefined) => token && digestOf(toUtf8(token));

function alreadyEnrolled({ name }: AgentState): ClientError {
  const hint = "it can attest now; to enrol again, use a new state";
  return new ClientError("already-enrolled", `this state is already enrolled in ${name}`, hint);
}

export class Joining {
  readonly #keeper: StateKeeper;
  readonly #signer: Signer;

  constructor(keeper: StateKeeper, signer: Signer) {
    this.#keeper = keeper;
    this.#signer = signer;
  }

  get state(): AgentState | undefined {
    return this.#keeper.state;
  }

  refuseIfEnrolled(): void {
    if (this.state && !this.state.join) throw alreadyEnrolled(this.state);
  }

  /** With the token of the pending request, that same request: no other would be answered. */
  async begin(terms: Terms, token: string | undefined): Promise<JoinMessage> {
    const { join, saved } = this.state ?? {};
    const isRepeat = join !== undefined && join.token === token;
    if (isRepeat && join.request && !join.challenge) {
      return { kind: "request", message: join.request.slice() };
    }
    const nonce = token === undefined ? undefined : joinNonceOf(terms.scheme, token);
    const begun = await this.#signer.begin({ ...terms, saved }, nonce);
    const { kind, message } = begun;
    // A response that is under way stays good until another challenge is answered.
    const hello = isRepeat ? join : { token };
    await this.#keeper.commit({
      signer: this.#signer.kind,
      ...terms,
      saved: begun.saved ?? saved,
      join: kind === "request" ? { token, request: message } : hello,
    });
    return { kind, message: message.slice() };
  }

  /** To the same challenge, the same response. */
  async respond(challenge: Uint8Array): Promise<Uint8Array> {
    const state = this.#pending();
    const { token, request, challenge: answered } = state.join;
    if (request && answered && areEqual(answered, challenge)) return request.slice();
    if (!this.#signer.respond || (request && !answered)) {
      const cause = "this join began with a request, so it has no challenge";
      throw new ClientError("no-join", cause, "give the answer as the credential");
    }
    const response = await this.#signer.respond(state, challenge);
    await this.#keeper.commit({ ...state, join: { token, challenge, request: response } });
    return response.slice();
  }

  async finish(credential: Uint8Array): Promise<void> {
    const state = this.#pending();
    if (await this.catchUp()) return;
    await this.#conclude(state, await this.#signer.finish(state, credential));
  }

  /** Ends the join if the signer took its credential, but the state was not saved after that. */
  async catchUp(): Promise<boolean> {
    const { state } = this;
    if (!state?.join?.request || !(await this.#signer.isMember?.(state))) return false;
    await this.#conclude(state, undefined);
    return true;
  }

  /** Without `key`, the one that the signer holds. */
  async adopt(terms: Terms, key: Uint8Array | undefined): Promise<void> {
    const signer = this.#signer;
    if (key && !signer.adopt) {
      const cause = "this signer makes its own key, and takes no other";
      throw new ClientError("unsupported", cause, "have it join, or use another signer");
    }
    if (!key && !(await signer.isMember?.(terms))) {
      const cause = "the signer is not a whole member of this group";
      throw new ClientError("not-enrolled", cause, "give it a key, or have it join");
    }
    const saved = key && (await signer.adopt?.(terms, key));
    await this.#keeper.commit({ signer: signer.kind, ...terms, saved });
  }

  #pending() {
    this.refuseIfEnrolled();
    const { state } = this;
    if (state?.join) return { ...state, join: state.join };
    throw new ClientError("no-join", "this state has begun no join", "take the first step first");
  }

  async #conclude({ join, ...state }: AgentState, saved: Uint8Array | undefined): Promise<void> {
    await this.#keeper.commit({ ...state, saved, tokenDigest: digestOfToken(join?.token) });
  }
}
