import { SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  type GroupOptions,
  textToBytes,
} from "../inputs.js";
import { reasonOf } from "../results.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { check } from "./check.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { toIssued } from "./join-messages.js";
import { BARE_KEY, drawSecret, loadMembership } from "./signing-key.js";
import { writeStored } from "./stored.js";

export interface JoinOptions extends GroupOptions {
  /** From `exportSecret`, to continue a join that another process began. */
  secret?: Bytes;
}

/** A device's side of Xaptum's join, which has no endorsement key. A `Host` makes the full one. */
export class Join extends Wipeable {
  readonly curve: Curve;
  readonly #group: Group;
  readonly #secret: Secret;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: JoinOptions) {
    super();
    this.#group = new Group(workspace, options);
    this.#group.checkProven();
    this.curve = workspace.curve;
    this.#secret = new Secret(
      "secret" in options
        ? copyOf(BARE_KEY.read(this.curve, options.secret, "secret"))
        : drawSecret(workspace),
    );
  }

  /** Proves knowledge of the key, on a text that the issuer chose. */
  createRequest(text: BytesOrText): Uint8Array {
    const textBytes = textToBytes(text, "text");
    const { workspace } = this.#group;
    const { REQUEST_BYTES } = SIZES[this.curve];
    return workspace.callWithSecrets([], (core) => {
      const request = workspace.reserve(REQUEST_BYTES);
      const result = core.anonattest_daa_signer_request(
        request,
        workspace.put(this.#secret.bytes),
        workspace.putSpan(textBytes),
        workspace.putEntropy(),
      );
      check(result, reasonOf(result) === "text-reserved" ? "text" : "secret");
      return workspace.take(request, REQUEST_BYTES);
    });
  }

  /** Checks a credential and its proof, and returns the member key file. Success wipes this object. */
  finish(credential: Bytes): Uint8Array {
    const issued = toIssued(credential, this.curve);
    try {
      const secret = this.#secret.bytes;
      loadMembership(this.#group, secret, issued, "credential").wipe();
      const key = writeStored("key", this.curve, {
        groupId: this.#group.id,
        secret,
        credential: issued,
      });
      this.wipe();
      return key;
    } finally {
      issued.fill(0);
    }
  }

  /** A copy of the bare secret key, to store while the credential is on its way. */
  exportSecret(): Uint8Array {
    return BARE_KEY.write(this.curve, this.#secret.bytes);
  }

  override wipe(): void {
    this.#secret.wipe();
  }
}

/**
 * Begins to join a group whose issuer takes bare requests.
 *
 * @example
 * const join = await createJoin({ group });
 * const key = join.finish(await sendToIssuer(join.createRequest(text)));
 */
export async function createJoin(options: JoinOptions): Promise<Join> {
  checkOptions(options, "createJoin", ["group", "ca", "secret"]);
  return withWorkspace(options, (workspace, given) => new Join(workspace, given));
}
