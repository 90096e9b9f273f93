import { type Curve, digestOf, type SchemeName } from "@anonattest/api";
import { checkCount, checkOptions, fileOf } from "../arguments.js";
import type { Client } from "../client.js";
import { ClientError } from "../errors.js";
import type { JoinMessage, LoadedKey, Signer } from "../signers/signer.js";
import { SOFTWARE_SIGNER } from "../signers/software.js";
import type { StateStore } from "../stored.js";
import { Turns } from "../waiting.js";
import { type AttestOptions, type AttestResult, attest } from "./attesting.js";
import { type EnrolOptions, enrol, type JoinOptions } from "./enrolling.js";
import { Joining, tokenOf } from "./joining.js";
import { SigRlGuard } from "./sig-rl-guard.js";
import { StateKeeper } from "./state.js";
import { settleTerms, TERMS_OPTIONS, type TermsOptions } from "./terms.js";

export interface AgentOptions {
  store: StateStore;
  /** Without one, it can only enrol through files. */
  client?: Client | undefined;
  /** By default the key is in this process, and in the state. */
  signer?: Signer | undefined;
  /** The longest SigRL to sign against. The default is 1,000 entries. */
  maxSigRlEntries?: number | undefined;
}

export interface AdoptOptions extends TermsOptions {
  /** A member key file. Without one, a device must already hold a key of the group. */
  key?: Uint8Array | undefined;
}

export interface Enrolment {
  status: "joining" | "enrolled";
  name: string;
  scheme: SchemeName;
  curve: Curve;
  groupId: string;
  caFingerprint: string;
  /** The highest that it has seen. */
  sigRlVersion?: number;
}

/** One device in one group. Its calls take turns. */
export interface Agent {
  /** Undefined until a join begins. */
  readonly enrolment: Enrolment | undefined;
  /** Joins through the client. After any failure or crash, call it again. */
  enrol(options: EnrolOptions): Promise<void>;
  /** Takes a key that the issuer made, and so can recognise, in place of a join. */
  adopt(options: AdoptOptions): Promise<void>;
  /** The first step of a join through files. */
  beginJoin(options: JoinOptions): Promise<JoinMessage>;
  /** The step that follows a hello. It gives the response. */
  respond(challenge: Uint8Array): Promise<Uint8Array>;
  /** The last step. */
  finishJoin(credential: Uint8Array): Promise<void>;
  /** Accept only the status "valid". It rejects, and signs nothing, if the challenge is unsafe. */
  attest(options?: AttestOptions): Promise<AttestResult>;
  /** Overwrites its secrets in memory, once earlier calls have ended. Later calls reject. */
  wipe(): Promise<void>;
}

const DEFAULT_SIG_RL_ENTRIES = 1000;
/** What the SDK's limit for the file leaves room for. */
const MOST_SIG_RL_ENTRIES = 131_071;

function enrolmentOf({ state }: StateKeeper): Enrolment | undefined {
  if (!state) return undefined;
  const { name, scheme, curve, groupId, ca, join, sigRl } = state;
  return {
    status: join ? "joining" : "enrolled",
    ...{ name, scheme, curve, groupId, caFingerprint: digestOf(ca) },
    ...(sigRl && { sigRlVersion: sigRl.version }),
  };
}

/**
 * Opens a device's state. The agent trusts the server with neither its key nor its privacy.
 *
 * @example
 * const agent = await createAgent({ client: createClient({ url }), store });
 * await agent.enrol({ name: "sensors", token, caFingerprint });
 * const { status, token: jwt } = await agent.attest({ audience: "shop.example" });
 */
export async function createAgent(options: AgentOptions): Promise<Agent> {
  checkOptions(options, "createAgent", ["store", "client", "signer", "maxSigRlEntries"]);
  const { client, signer = SOFTWARE_SIGNER, maxSigRlEntries = DEFAULT_SIG_RL_ENTRIES } = options;
  checkCount(maxSigRlEntries, "maxSigRlEntries", 0, MOST_SIG_RL_ENTRIES);
  const keeper = await StateKeeper.open(options.store, signer);
  const joining = new Joining(keeper, signer);
  const guard = new SigRlGuard(keeper, maxSigRlEntries);
  const turns = new Turns();
  let key: LoadedKey | undefined;
  let isWiped = false;

  const inTurn = <Value>(action: () => Promise<Value>) =>
    turns.take(() => {
      if (isWiped) throw new ClientError("wiped", "the agent was wiped", "create another");
      return action();
    });

  function requireClient(call: string): Client {
    if (client) return client;
    throw new TypeError(`${call} needs an agent that was created with a client`);
  }

  function newTerms(given: TermsOptions) {
    joining.refuseIfEnrolled();
    return settleTerms(given, client, keeper.state);
  }

  function enrolledState() {
    const { state } = keeper;
    if (state && !state.join) return state;
    const cause = state ? "this device's enrolment has not ended" : "this device has not enrolled";
    throw new ClientError("not-enrolled", cause, "enrol it first");
  }

  return {
    get enrolment() {
      return enrolmentOf(keeper);
    },

    async enrol(given) {
      checkOptions(given, "enrol", [...TERMS_OPTIONS, "token", "certificates"]);
      return inTurn(() => enrol(joining, requireClient("enrol"), given));
    },

    async adopt(given) {
      checkOptions(given, "adopt", [...TERMS_OPTIONS, "key"]);
      const copy = given.key === undefined ? undefined : fileOf(given.key, "key");
      const adopt = async () => joining.adopt(await newTerms(given), copy);
      return inTurn(adopt).finally(() => copy?.fill(0));
    },

    async beginJoin(given) {
      checkOptions(given, "beginJoin", [...TERMS_OPTIONS, "token"]);
      const token = tokenOf(given.token);
      return inTurn(async () =>
        joining.begin(await newTerms(given), token ?? keeper.state?.join?.token),
      );
    },

    respond: (challenge) => inTurn(() => joining.respond(fileOf(challenge, "challenge"))),
    finishJoin: (credential) => inTurn(() => joining.finish(fileOf(credential, "credential"))),

    async attest(given = {}) {
      checkOptions(given, "attest", ["payload", "audience", "nonce", "basenames", "signal"]);
      return inTurn(async () => {
        key ??= await signer.load(enrolledState());
        return attest({ client: requireClient("attest"), key, guard, state: enrolledState }, given);
      });
    },

    wipe: () =>
      turns.take(async () => {
        isWiped = true;
        key?.wipe?.();
        keeper.wipe();
      }),
  };
}
