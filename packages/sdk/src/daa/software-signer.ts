import { checkCurve } from "../check.js";
import { PROOF_BYTES, SIZES } from "../constants/daa.js";
import { SCALAR_BYTES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { ScalarFile } from "../files/scalar-file.js";
import { type Bytes, checkOptions, toBytes, toFixedBytes, viewOf } from "../inputs.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { check } from "./check.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { toIssued } from "./join-messages.js";
import { type KeyChoice, toKeyChoice } from "./key-choice.js";
import { pseudonymSizeOf, putMessage, toMessage } from "./message.js";
import type { AcceptRequest, ProveRequest, RespondRequest, SecureSigner } from "./secure-signer.js";
import { acceptCredential, drawSecret } from "./signing-key.js";
import { writeStored } from "./stored.js";

export interface SoftwareSignerOptions extends KeyChoice {
  /** That of the groups that it will join. The default is the curve of `seed`, or else "fp256bn". */
  curve?: Curve | undefined;
  /** The DAAseed, from `exportSeed`. Leave out this and `endorsementKey` to draw both. */
  seed?: Bytes;
  /** The secret, from `exportEndorsementKey`. */
  endorsementKey?: Bytes;
}

const SEED_FILE = new ScalarFile("daa", "seed");
const ENDORSEMENT_FILE = new ScalarFile("daa", "endorsementSecret");

function toGroupKey(value: unknown, curve: Curve): Uint8Array {
  const input = "groupKey";
  checkCurve(viewOf(value, input), input, { kind: "group", scheme: "daa", curve });
  return toFixedBytes(value, input, SIZES[curve].GROUP_KEY_BYTES);
}

function secretsOf(workspace: DaaWorkspace, options: SoftwareSignerOptions): [Secret, Secret] {
  // The names decide, not their values: a seed that failed to arrive must not make a new signer.
  if (!("seed" in options || "endorsementKey" in options)) {
    return [new Secret(drawSecret(workspace)), new Secret(drawSecret(workspace))];
  }
  const seed = SEED_FILE.read(workspace.curve, options.seed, "seed");
  const endorsementKey = ENDORSEMENT_FILE.read(
    workspace.curve,
    options.endorsementKey,
    "endorsementKey",
  );
  return [new Secret(copyOf(seed)), new Secret(copyOf(endorsementKey))];
}

/** A secure signer in this process. It multiplies by its key no point that the host has chosen. */
export class SoftwareSigner extends Wipeable implements SecureSigner {
  readonly curve: Curve;
  readonly #workspace: DaaWorkspace;
  readonly #seed: Secret;
  readonly #endorsementKey: Secret;
  readonly #key: Secret;
  #accepted: (AcceptRequest & { readonly membership: Secret }) | undefined;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: SoftwareSignerOptions) {
    super();
    const { issuerName, counter } = toKeyChoice(options);
    [this.#seed, this.#endorsementKey] = secretsOf(workspace, options);
    this.#workspace = workspace;
    this.curve = workspace.curve;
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
    const { HELLO_BYTES } = SIZES[this.curve];
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const hello = workspace.reserve(HELLO_BYTES);
      check(core.anonattest_daa_signer_hello(hello, ...this.#putKeys()), "endorsementKey");
      return workspace.take(hello, HELLO_BYTES);
    });
  }

  async respond(request: Omit<RespondRequest, "group">): Promise<Uint8Array> {
    const groupKey = toGroupKey(request.groupKey, this.curve);
    const challenge = toBytes(request.challenge, "challenge");
    const { RESPONSE_BYTES } = SIZES[this.curve];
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
      check(result, "challenge", challenge, { kind: "joinChallenge", curve: this.curve });
      return workspace.take(response, RESPONSE_BYTES);
    });
  }

  async accept(request: AcceptRequest): Promise<void> {
    const offer = {
      groupKey: toGroupKey(request.groupKey, this.curve).slice(),
      credential: toIssued(request.credential, this.curve),
    };
    try {
      const membership = acceptCredential(this.#workspace, this.#key.bytes, offer, "credential");
      this.#forgetMembership();
      this.#accepted = { ...offer, membership };
    } catch (error) {
      offer.credential.fill(0);
      throw error;
    }
  }

  async prove(request: Pick<ProveRequest, "blinding" | "message">): Promise<Uint8Array> {
    const { payload, basename, nonce, raw } = request.message;
    const message = toMessage(payload, { basename, nonce, raw });
    const blinding = toFixedBytes(request.blinding, "blinding", SCALAR_BYTES);
    const { membership } = this.#joined();
    const size = PROOF_BYTES + pseudonymSizeOf(message, this.curve);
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
    return SEED_FILE.write(this.curve, this.#seed.bytes);
  }

  /** A copy of the secret by which issuers know this signer. */
  exportEndorsementKey(): Uint8Array {
    return ENDORSEMENT_FILE.write(this.curve, this.#endorsementKey.bytes);
  }

  /** After a join: the member key file, for `createMember`. */
  exportKey(): Uint8Array {
    const secret = this.#key.bytes;
    const { groupKey, credential } = this.#joined();
    const { id } = new Group(this.#workspace, { group: groupKey }, "groupKey");
    return writeStored("key", this.curve, { groupId: id, secret, credential });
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
    "curve",
    "seed",
    "endorsementKey",
  ]);
  return withWorkspace(options, (workspace, given) => new SoftwareSigner(workspace, given));
}
