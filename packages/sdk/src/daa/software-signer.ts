import { AnonattestError } from "../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  textToBytes,
  toBytes,
  toCount,
  toFixedBytes,
} from "../inputs.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { check } from "./check.js";
import {
  GROUP_KEY_BYTES,
  HELLO_BYTES,
  PROOF_BYTES,
  RESPONSE_BYTES,
  SCALAR_BYTES,
  SEED_BYTES,
} from "./constants.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { toIssued } from "./join-messages.js";
import { pseudonymSizeOf, putMessage, toMessage } from "./message.js";
import type { AcceptRequest, ProveRequest, RespondRequest, SecureSigner } from "./secure-signer.js";
import { acceptCredential, drawSecret } from "./signing-key.js";
import { writeStored } from "./stored.js";

export interface SoftwareSignerOptions {
  /** Each issuer gets a key of its own, so that their groups cannot link the member's pseudonyms. */
  issuerName: BytesOrText;
  /** Each value gives another key for the same issuer. The default is 0. */
  counter?: number | undefined;
  /** The 32-byte DAAseed, from `exportSeed`. Leave out this and `endorsementKey` to draw both. */
  seed?: Bytes;
  /** The 32-byte secret, from `exportEndorsementKey`. */
  endorsementKey?: Bytes;
}

const MAX_COUNTER = 0xffff_ffff;

function secretsOf(workspace: DaaWorkspace, options: SoftwareSignerOptions): [Secret, Secret] {
  // The names decide, not their values: a seed that failed to arrive must not make a new signer.
  if (!("seed" in options || "endorsementKey" in options)) {
    return [new Secret(drawSecret(workspace)), new Secret(drawSecret(workspace))];
  }
  const seed = toFixedBytes(options.seed, "seed", SEED_BYTES);
  const endorsementKey = toFixedBytes(options.endorsementKey, "endorsementKey", SCALAR_BYTES);
  return [new Secret(copyOf(seed)), new Secret(copyOf(endorsementKey))];
}

/** A secure signer in this process. It multiplies by its key no point that the host has chosen. */
export class SoftwareSigner extends Wipeable implements SecureSigner {
  readonly #workspace: DaaWorkspace;
  readonly #seed: Secret;
  readonly #endorsementKey: Secret;
  readonly #key: Secret;
  #accepted: (AcceptRequest & { readonly membership: Secret }) | undefined;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: SoftwareSignerOptions) {
    super();
    const issuerName = textToBytes(options.issuerName, "issuerName");
    const { counter = 0 } = options;
    toCount(counter, "counter", 0, MAX_COUNTER);
    [this.#seed, this.#endorsementKey] = secretsOf(workspace, options);
    this.#workspace = workspace;
    this.#key = workspace.callWithSecrets([], (core) => {
      const key = workspace.reserve(SCALAR_BYTES);
      const seed = workspace.put(this.#seed.bytes);
      check(
        core.anonattest_daa_derive_key(key, seed, workspace.putSpan(issuerName), counter),
        "seed",
      );
      return new Secret(workspace.take(key, SCALAR_BYTES));
    });
  }

  async hello(): Promise<Uint8Array> {
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const hello = workspace.reserve(HELLO_BYTES);
      check(core.anonattest_daa_signer_hello(hello, ...this.#putKeys()), "endorsementKey");
      return workspace.take(hello, HELLO_BYTES);
    });
  }

  async respond(request: Omit<RespondRequest, "group">): Promise<Uint8Array> {
    const groupKey = toFixedBytes(request.groupKey, "groupKey", GROUP_KEY_BYTES);
    const challenge = toBytes(request.challenge, "challenge");
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const response = workspace.reserve(RESPONSE_BYTES);
      const result = core.anonattest_daa_signer_respond(
        response,
        ...this.#putKeys(),
        workspace.put(groupKey),
        workspace.putSpan(challenge),
        workspace.putEntropy(),
      );
      check(result, "challenge", challenge, { kind: "joinChallenge" });
      return workspace.take(response, RESPONSE_BYTES);
    });
  }

  async accept(request: AcceptRequest): Promise<void> {
    const offer = {
      groupKey: toFixedBytes(request.groupKey, "groupKey", GROUP_KEY_BYTES).slice(),
      credential: toIssued(request.credential),
    };
    const membership = acceptCredential(this.#workspace, this.#key.bytes, offer, "credential");
    this.#forgetMembership();
    this.#accepted = { ...offer, membership };
  }

  async prove(request: Pick<ProveRequest, "blinding" | "message">): Promise<Uint8Array> {
    const { payload, basename, nonce, raw } = request.message;
    const message = toMessage(payload, { basename, nonce, raw });
    const blinding = toFixedBytes(request.blinding, "blinding", SCALAR_BYTES);
    const { membership } = this.#joined();
    const size = PROOF_BYTES + pseudonymSizeOf(message);
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const proof = workspace.reserve(size);
      const result = core.anonattest_daa_signer_prove(
        proof,
        workspace.put(membership.bytes),
        workspace.put(blinding),
        putMessage(workspace, message),
        workspace.putEntropy(),
      );
      check(result, "blinding");
      return workspace.take(proof, size);
    });
  }

  /** A copy of the DAAseed, from which every signing key follows. */
  exportSeed(): Uint8Array {
    return copyOf(this.#seed.bytes);
  }

  /** A copy of the secret by which issuers know this signer. */
  exportEndorsementKey(): Uint8Array {
    return copyOf(this.#endorsementKey.bytes);
  }

  /** After a join: the member key file, for `createMember`. */
  exportKey(): Uint8Array {
    const secret = this.#key.bytes;
    const { groupKey, credential } = this.#joined();
    const { id } = new Group(this.#workspace, { group: groupKey }, "groupKey");
    return writeStored("key", { groupId: id, secret, credential });
  }

  override wipe(): void {
    for (const secret of [this.#seed, this.#endorsementKey, this.#key]) secret.wipe();
    this.#forgetMembership();
  }

  #putKeys() {
    const workspace = this.#workspace;
    return [workspace.put(this.#key.bytes), workspace.put(this.#endorsementKey.bytes)] as const;
  }

  #joined() {
    if (!this.#accepted) throw new AnonattestError("not-joined");
    return this.#accepted;
  }

  #forgetMembership(): void {
    this.#accepted?.membership.wipe();
    this.#accepted?.credential.fill(0);
  }
}

/**
 * Creates a signer, or loads one from its two secrets.
 *
 * @example
 * const signer = await createSoftwareSigner({ issuerName: "Example Issuer" });
 * const host = await createHost({ group, ca, signer });
 */
export async function createSoftwareSigner(
  options: SoftwareSignerOptions,
): Promise<SoftwareSigner> {
  checkOptions(options, "createSoftwareSigner", [
    "issuerName",
    "counter",
    "seed",
    "endorsementKey",
  ]);
  return withWorkspace(options, (workspace, given) => new SoftwareSigner(workspace, given));
}
