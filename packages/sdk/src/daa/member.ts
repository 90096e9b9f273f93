import { checkCurve, misfitError } from "../check.js";
import { SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { containerKindOf } from "../files/daa-container.js";
import { type Bytes, type BytesOrText, type GroupOptions, toBytes } from "../inputs.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { check } from "./check.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { pseudonymSizeOf, putMessage, type SignOptions, toMessage } from "./message.js";
import { checkOptions } from "./options.js";
import { BARE_KEY, loadMembership } from "./signing-key.js";
import { readStored } from "./stored.js";

export interface MemberOptions extends GroupOptions {
  /** A member key file, or the bare secret key of a join. The member keeps its own copy. */
  key: Bytes;
  /** Of a bare key: its credential, with the issuer's proof or without. */
  credential?: Bytes | undefined;
}

function partsOf(group: Group, options: MemberOptions) {
  const key = toBytes(options.key, "key");
  const context = { scheme: "daa", curve: group.curve } as const;
  checkCurve(key, "key", context);
  if (options.credential === undefined) {
    if (!BARE_KEY.resembles(key)) return { ...readStored("key", key, "key", group), input: "key" };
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
  if (!BARE_KEY.resembles(key)) throw misfitError("key-size", "key", key, context);
  return {
    secret: BARE_KEY.read(group.curve, key, "key"),
    credential: toBytes(options.credential, "credential"),
    input: "credential",
  };
}

/** Host and signer in one. */
export class Member extends Wipeable {
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #workspace: DaaWorkspace;
  readonly #membership: Secret;
  readonly #credential: Secret;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: MemberOptions) {
    super();
    const group = new Group(workspace, options);
    const { secret, credential, input } = partsOf(group, options);
    this.#membership = loadMembership(group, secret, credential, input);
    this.#credential = new Secret(
      copyOf(credential.subarray(0, SIZES[group.curve].CREDENTIAL_BYTES)),
    );
    this.#workspace = workspace;
    this.groupId = group.hexId;
    this.curve = group.curve;
  }

  sign(message: BytesOrText, options: SignOptions = {}): Uint8Array {
    const signed = toMessage(message, options);
    const size = SIZES[this.curve].SIGNATURE_BYTES + pseudonymSizeOf(signed, this.curve);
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
