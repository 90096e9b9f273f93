import { GROUP_ID_BYTES, SIZES } from "../../constants/daa.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import { CURVES, type Curve, isTpmCurve } from "../../curves.js";
import { AnonattestError } from "../../errors.js";
import {
  type BytesOrText,
  checkOptions,
  toBytes,
  toChoice,
  toCount,
  toFixedBytes,
  viewOfText,
} from "../../inputs.js";
import { copyOf } from "../../secret.js";
import { check } from "../check.js";
import { type DaaWorkspace, withWorkspace } from "../core.js";
import { Group } from "../group.js";
import { type KeyChoice, toKeyChoice } from "../key-choice.js";
import { putMessage, toMessage } from "../message.js";
import type { ProveRequest, RespondRequest, SecureSigner } from "../secure-signer.js";
import { parseAddress } from "./address.js";
import { answerChallenge, checkChallenge, type Endorsement, sayHello } from "./join.js";
import { Lease } from "./lease.js";
import { connectTo } from "./node-transports.js";
import { hashBasename, proveWithTpm } from "./proof.js";
import { ENDORSEMENT_KINDS, signingTemplate } from "./templates.js";
import type { TpmConnector } from "./transport.js";

export interface TpmSignerOptions extends KeyChoice {
  /** A name such as "/dev/tpmrm0", "unix:PATH" or "tcp:HOST:PORT", or a function that connects. */
  tpm: string | TpmConnector;
  /** A TPM has "fp256bn" alone, and any other is refused. */
  curve?: Curve | undefined;
  /** The endorsement key to join with. The default is "p256". */
  endorsementKind?: "p256" | "rsa2048" | undefined;
  /** The endorsement hierarchy's password, if it has one. */
  endorsementPassword?: BytesOrText | undefined;
  /** The longest wait for one reply; an RSA key gets ten times as long. The default is 30. */
  timeoutSeconds?: number | undefined;
  /** How long the connection and the loaded key outlast a call. The default is 1. */
  idleSeconds?: number | undefined;
}

const { CREDENTIAL_BYTES, POINT_BYTES } = SIZES.fp256bn;

const MAX_SECONDS = 3600;
const DEFAULT_TIMEOUT_SECONDS = 30;
const DEFAULT_IDLE_SECONDS = 1;
/** A TPM's limit is the size of its longest digest. */
const MAX_PASSWORD_BYTES = 64;
const ISSUER_ID_BYTES = 32;

function toConnector(tpm: unknown, seconds: number): TpmConnector {
  if (typeof tpm === "function") return tpm as TpmConnector;
  if (typeof tpm !== "string") {
    throw new TypeError('tpm must be a name such as "/dev/tpmrm0", or a function that connects');
  }
  const address = parseAddress(tpm);
  return () => connectTo(address, seconds);
}

function toPassword(value: unknown = ""): Uint8Array {
  const given = viewOfText(value, "endorsementPassword");
  const password = copyOf(toBytes(given, "endorsementPassword", MAX_PASSWORD_BYTES));
  if (typeof value === "string") given.fill(0);
  return password;
}

function issuerIdOf(workspace: DaaWorkspace, issuerName: Uint8Array): Uint8Array {
  return workspace.call([], (core) => {
    const id = workspace.reserve(ISSUER_ID_BYTES);
    core.anonattest_daa_issuer_id(id, workspace.putSpan(issuerName));
    return workspace.take(id, ISSUER_ID_BYTES);
  });
}

/** A secure signer whose key a TPM 2.0 derives from its endorsement seed, and never gives out. */
export class TpmSigner implements SecureSigner {
  readonly curve: Curve = "fp256bn";
  readonly #workspace: DaaWorkspace;
  readonly #endorsement: Endorsement;
  readonly #lease: Lease;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: TpmSignerOptions) {
    const {
      endorsementKind = "p256",
      timeoutSeconds = DEFAULT_TIMEOUT_SECONDS,
      idleSeconds = DEFAULT_IDLE_SECONDS,
    } = options;
    const { issuerName, counter } = toKeyChoice(options);
    const kind = toChoice(endorsementKind, "endorsementKind", ENDORSEMENT_KINDS);
    toCount(timeoutSeconds, "timeoutSeconds", 1, MAX_SECONDS);
    toCount(idleSeconds, "idleSeconds", 0, MAX_SECONDS);
    const settings = {
      connect: toConnector(options.tpm, timeoutSeconds),
      timeoutSeconds,
      signingTemplate: signingTemplate(issuerIdOf(workspace, issuerName), counter),
      password: toPassword(options.endorsementPassword),
    };
    this.#workspace = workspace;
    this.#endorsement = { kind, password: settings.password };
    this.#lease = new Lease(settings, idleSeconds);
  }

  hello(): Promise<Uint8Array> {
    return this.#lease.use((connection) => sayHello(connection, this.#endorsement.kind));
  }

  async respond(request: Omit<RespondRequest, "groupKey">): Promise<Uint8Array> {
    const group = new Group(this.#workspace, { group: request.group });
    group.checkProven();
    const challenge = toBytes(request.challenge, "challenge").slice();
    checkChallenge(challenge, this.#endorsement.kind);
    return this.#lease.use((connection) =>
      answerChallenge(connection, this.#endorsement, group, challenge),
    );
  }

  async prove(request: Omit<ProveRequest, "blinding">): Promise<Uint8Array> {
    const { payload, basename, nonce, raw } = request.message;
    const message = toMessage(payload, { basename, nonce, raw });
    const randomized = toFixedBytes(request.randomized, "randomized", CREDENTIAL_BYTES);
    const groupId = toFixedBytes(request.groupId, "groupId", GROUP_ID_BYTES);
    const workspace = this.#workspace;
    const S = randomized.subarray(POINT_BYTES, 2 * POINT_BYTES);
    const hashed =
      message.basename.length > 0 ? hashBasename(workspace, message.basename) : undefined;
    const digestOf = (commitment: Uint8Array) =>
      workspace.call([], (core) => {
        const digest = workspace.reserve(SCALAR_BYTES);
        const result = core.anonattest_daa_tpm_sign_digest(
          digest,
          workspace.put(randomized),
          workspace.putSpan(commitment),
          workspace.put(groupId),
          putMessage(workspace, message),
        );
        check(result, "signer");
        return workspace.take(digest, SCALAR_BYTES);
      });
    return this.#lease.use((connection) =>
      proveWithTpm(workspace, connection, { base: S, hashed, digestOf }),
    );
  }

  /** Lets earlier calls finish, flushes the key and wipes the password. It never rejects. */
  async close(): Promise<void> {
    await this.#lease.close();
    this.#endorsement.password.fill(0);
  }
}

/**
 * A signer for `createHost`. It connects on first use. The same TPM, issuer name and counter always
 * give the same key, so there is nothing to store but the host's state.
 *
 * @example
 * const signer = await createTpmSigner({ tpm: "/dev/tpmrm0", issuerName: "Example Issuer" });
 * const host = await createHost({ group, ca, signer });
 */
export async function createTpmSigner(options: TpmSignerOptions): Promise<TpmSigner> {
  checkOptions(options, "createTpmSigner", [
    "tpm",
    "issuerName",
    "counter",
    "curve",
    "endorsementKind",
    "endorsementPassword",
    "timeoutSeconds",
    "idleSeconds",
  ]);
  if (!isTpmCurve(toChoice(options.curve ?? "fp256bn", "curve", CURVES))) {
    throw new AnonattestError("curve-unsupported", { input: "curve" });
  }
  return withWorkspace(options, (workspace, given) => new TpmSigner(workspace, given));
}
