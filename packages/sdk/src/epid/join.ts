import { check } from "../check.js";
import {
  JOIN_NONCE_BYTES,
  JOIN_SECRET_BYTES,
  SIZES,
  SPLIT_REQUEST_BYTES,
} from "../constants/epid.js";
import { type Curve, isTpmCurve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { ScalarFile } from "../files/scalar-file.js";
import {
  type Bytes,
  checkOptions,
  type GroupOptions,
  toBytes,
  toFixedBytes,
  toFlag,
} from "../inputs.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";

export interface JoinOptions extends GroupOptions {
  /** Ask for the kind of key that a TPM 2.0 can hold. FP256BN only. */
  split?: boolean | undefined;
  /** From `exportSecret`, to continue a join that another process began. */
  secret?: Bytes;
}

const SECRET_FILE = new ScalarFile("epid2", "joinSecret");

function drawSecret(workspace: EpidWorkspace): Uint8Array {
  return workspace.callWithSecrets([], (core) => {
    const secret = workspace.reserve(JOIN_SECRET_BYTES);
    check(core.anonattest_epid_join_secret(secret, workspace.putEntropy()));
    return workspace.take(secret, JOIN_SECRET_BYTES);
  });
}

/** A device's side of one join, in which the issuer certifies a secret that it never sees. */
export class Join extends Wipeable {
  readonly curve: Curve;
  readonly #group: Group;
  readonly #split: boolean;
  readonly #secret: Secret;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: JoinOptions) {
    super();
    this.#group = new Group(workspace, options);
    this.#split = toFlag(options.split, "split");
    this.curve = workspace.curve;
    if (this.#split && !isTpmCurve(this.curve)) {
      throw new AnonattestError("key-kind", { input: "split" });
    }
    this.#secret = new Secret(
      "secret" in options
        ? copyOf(SECRET_FILE.read(this.curve, options.secret, "secret"))
        : drawSecret(workspace),
    );
  }

  /** Answers the issuer's 32-byte nonce. */
  createRequest(nonce: Bytes): Uint8Array {
    const nonceBytes = toFixedBytes(nonce, "nonce", JOIN_NONCE_BYTES);
    const size = this.#split ? SPLIT_REQUEST_BYTES : SIZES[this.curve].PLAIN_REQUEST_BYTES;
    const { workspace, prepared } = this.#group;
    return workspace.callWithSecrets([prepared], (core) => {
      const request = workspace.reserve(size);
      const result = core.anonattest_epid_join_request(
        request,
        prepared.address,
        Number(this.#split),
        workspace.put(this.#secret.bytes),
        workspace.put(nonceBytes),
        workspace.putEntropy(),
      );
      check(result, "secret");
      return workspace.take(request, size);
    });
  }

  /** Checks the issuer's credential and returns the private key. Success wipes this object. */
  finish(credential: Bytes): Uint8Array {
    const credentialBytes = toBytes(credential, "credential");
    const { workspace, prepared } = this.#group;
    const { KEY_BYTES } = SIZES[this.curve];
    const key = workspace.callWithSecrets([prepared], (core) => {
      const formed = workspace.reserve(KEY_BYTES);
      const result = core.anonattest_epid_join_finish(
        formed,
        prepared.address,
        workspace.put(this.#secret.bytes),
        workspace.putSpan(credentialBytes),
      );
      check(result, "credential", credentialBytes, { curve: this.curve });
      return workspace.take(formed, KEY_BYTES);
    });
    this.wipe();
    return key;
  }

  /** A copy of the secret, to store while the credential is on its way. Guard it like the key. */
  exportSecret(): Uint8Array {
    return SECRET_FILE.write(this.curve, this.#secret.bytes);
  }

  override wipe(): void {
    this.#secret.wipe();
  }
}

/**
 * Begins to join a group.
 *
 * @example
 * const join = await createJoin({ group, ca });
 * const credential = await sendToIssuer(join.createRequest(nonce));
 * const key = join.finish(credential);
 */
export async function createJoin(options: JoinOptions): Promise<Join> {
  checkOptions(options, "createJoin", ["group", "ca", "split", "secret"]);
  return withWorkspace(options, (workspace, given) => new Join(workspace, given));
}
