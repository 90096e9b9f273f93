import { AnonattestError, misfitError } from "../errors.js";
import { type Bytes, type BytesOrText, type GroupOptions, toBytes } from "../inputs.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { check } from "./check.js";
import { CREDENTIAL_BYTES, SCALAR_BYTES, SIGNATURE_BYTES } from "./constants.js";
import { containerKindOf } from "./container.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { pseudonymSizeOf, putMessage, type SignOptions, toMessage } from "./message.js";
import { checkOptions } from "./options.js";
import { loadMembership } from "./signing-key.js";
import { readStored } from "./stored.js";

export interface MemberOptions extends GroupOptions {
  /** A member key file, or a bare 32-byte secret key. The member keeps its own copy. */
  key: Bytes;
  /** Of a bare key: its credential, with the issuer's proof or without. */
  credential?: Bytes | undefined;
}

function partsOf(group: Group, options: MemberOptions) {
  const key = toBytes(options.key, "key");
  if (options.credential === undefined) {
    if (key.length !== SCALAR_BYTES)
      return { ...readStored("key", key, "key", group.id), input: "key" };
    throw new AnonattestError("key-size", {
      input: "key",
      explanation: "this is a bare secret key, which cannot sign without its credential",
      hint: "give the credential too, or use a member key file",
    });
  }
  if (containerKindOf(key) === "key") {
    throw new AnonattestError("key-size", {
      input: "key",
      explanation: "this is a member key file, which holds its own credential",
      hint: "leave the credential out",
    });
  }
  if (key.length !== SCALAR_BYTES) throw misfitError("key-size", "key", key, { scheme: "daa" });
  return {
    secret: key,
    credential: toBytes(options.credential, "credential"),
    input: "credential",
  };
}

/** Host and signer in one. */
export class Member extends Wipeable {
  /** In hex. */
  readonly groupId: string;
  readonly #workspace: DaaWorkspace;
  readonly #membership: Secret;
  readonly #credential: Secret;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: MemberOptions) {
    super();
    const group = new Group(workspace, options);
    const { secret, credential, input } = partsOf(group, options);
    this.#membership = loadMembership(group, secret, credential, input);
    this.#credential = new Secret(copyOf(credential.subarray(0, CREDENTIAL_BYTES)));
    this.#workspace = workspace;
    this.groupId = group.hexId;
  }

  sign(message: BytesOrText, options: SignOptions = {}): Uint8Array {
    const signed = toMessage(message, options);
    const size = SIGNATURE_BYTES + pseudonymSizeOf(signed);
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const signature = workspace.reserve(size);
      const result = core.anonattest_daa_sign(
        signature,
        workspace.put(this.#membership.bytes),
        workspace.put(this.#credential.bytes),
        putMessage(workspace, signed),
        workspace.putEntropy({ isHedged: true }),
      );
      check(result);
      return workspace.take(signature, size);
    });
  }

  override wipe(): void {
    this.#membership.wipe();
    this.#credential.wipe();
  }
}

/**
 * Loads a key, after checking that its credential is for it and from the group's issuer.
 *
 * @example
 * const member = await createMember({ group, key, ca });
 * const signature = member.sign(message, { nonce });
 */
export async function createMember(options: MemberOptions): Promise<Member> {
  checkOptions(options, "createMember", ["group", "key", "ca", "credential"]);
  return withWorkspace(options, (workspace, given) => new Member(workspace, given));
}
