import { check } from "../check.js";
import {
  COMPRESSED_KEY_BYTES,
  GID_BYTES,
  HASHES,
  type Hash,
  JOIN_NONCE_BYTES,
  SIZES,
} from "../constants/epid.js";
import { namesOf } from "../constants/shared.js";
import { type Curve, isTpmCurve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import {
  type Bytes,
  type BytesOrHex,
  checkOptions,
  type GroupOptions,
  hexToBytes,
  toBytes,
  toChoice,
  toFixedBytes,
  toFlag,
} from "../inputs.js";
import { fillUnrepeated } from "../runtime/entropy.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { bodyOf } from "./signed-file.js";

export interface NewIssuerOptions {
  /** The default is "fp256bn". */
  curve?: Curve | undefined;
  /** The default is "sha256", and BLS12-381 has no other. */
  hash?: Hash | undefined;
  /** 16 bytes, which name the hash in their fourth hex digit. The default is random. */
  groupId?: BytesOrHex | undefined;
}

export interface IssuerOptions extends GroupOptions {
  /** From `exportKey`. */
  key: Bytes;
}

export interface IssueKeyOptions {
  /** The kind of key that a TPM 2.0 can hold. FP256BN only. */
  split?: boolean | undefined;
  /** 80 bytes instead of 144. Only a plain key has this form. FP256BN only. */
  compressed?: boolean | undefined;
}

export class Issuer extends Wipeable {
  /** The bare group public key. Have a CA sign it before publishing it. */
  readonly group: Uint8Array;
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #workspace: EpidWorkspace;
  readonly #issuer: Secret;
  readonly #key: Secret;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: IssuerOptions) {
    super();
    const key = toBytes(options.key, "key");
    const { prepared, hexId } = new Group(workspace, options);
    this.group = bodyOf(workspace, "group", options.group);
    this.groupId = hexId;
    this.curve = workspace.curve;
    this.#workspace = workspace;
    this.#issuer = workspace.callWithSecrets([prepared], (core) => {
      const size = core.anonattest_epid_issuer_size();
      const issuer = workspace.reserve(size);
      check(
        core.anonattest_epid_issuer_load(issuer, size, prepared.address, workspace.putSpan(key)),
        "key",
        key,
        { kind: "issuerKey", curve: this.curve },
      );
      return new Secret(workspace.take(issuer, size));
    });
    this.#key = new Secret(copyOf(key));
  }

  /** A fresh nonce for one join. The issuer does not remember it: accept each nonce only once. */
  createNonce(): Uint8Array {
    return fillUnrepeated(new Uint8Array(JOIN_NONCE_BYTES));
  }

  /** Checks a plain or split join request against its nonce, and certifies the device's secret. */
  issueCredential(request: Bytes, nonce: Bytes): Uint8Array {
    const requestBytes = toBytes(request, "request");
    const nonceBytes = toFixedBytes(nonce, "nonce", JOIN_NONCE_BYTES);
    const { CREDENTIAL_BYTES } = SIZES[this.curve];
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const credential = workspace.reserve(CREDENTIAL_BYTES);
      const result = core.anonattest_epid_issue_credential(
        credential,
        workspace.put(this.#issuer.bytes),
        workspace.putSpan(requestBytes),
        workspace.put(nonceBytes),
        workspace.putEntropy(),
      );
      check(result, "request", requestBytes, { curve: this.curve });
      return workspace.take(credential, CREDENTIAL_BYTES);
    });
  }

  /** A whole private key, with no join. Whoever keeps a copy can recognise its signatures. */
  issueKey(options: IssueKeyOptions = {}): Uint8Array {
    checkOptions(options, "issueKey", ["split", "compressed"]);
    const split = toFlag(options.split, "split");
    const compressed = toFlag(options.compressed, "compressed");
    if (split && compressed) throw new TypeError("a split key has no compressed form");
    if ((split || compressed) && !isTpmCurve(this.curve)) {
      throw new AnonattestError("key-kind", { input: split ? "split" : "compressed" });
    }
    const size = compressed ? COMPRESSED_KEY_BYTES : SIZES[this.curve].KEY_BYTES;
    const workspace = this.#workspace;
    return workspace.callWithSecrets([], (core) => {
      const key = workspace.reserve(size);
      const issuer = workspace.put(this.#issuer.bytes);
      const entropy = workspace.putEntropy();
      check(
        compressed
          ? core.anonattest_epid_issue_compressed_key(key, issuer, entropy)
          : core.anonattest_epid_issue_key(key, issuer, Number(split), entropy),
      );
      return workspace.take(key, size);
    });
  }

  /** A copy of the issuer key. */
  exportKey(): Uint8Array {
    return copyOf(this.#key.bytes);
  }

  override wipe(): void {
    this.#issuer.wipe();
    this.#key.wipe();
  }
}

function chooseGroupId({ hash, groupId }: NewIssuerOptions, curve: Curve): Uint8Array {
  if (groupId !== undefined) {
    if (hash !== undefined) throw new TypeError("give hash or groupId: a group id names its hash");
    return hexToBytes(groupId, "groupId", GID_BYTES);
  }
  const id = fillUnrepeated(new Uint8Array(GID_BYTES));
  id.set([0, HASHES[toChoice(hash ?? "sha256", "hash", namesOf(HASHES))]]);
  if (id[1] !== HASHES.sha256 && !isTpmCurve(curve)) {
    throw new AnonattestError("group-hash", {
      input: "hash",
      explanation: "BLS12-381 has no other hash than SHA-256",
      hint: "leave the hash out, or make the group on FP256BN",
    });
  }
  return id;
}

function createGroup(workspace: EpidWorkspace, options: NewIssuerOptions): Issuer {
  const { curve } = workspace;
  const { GROUP_BYTES, ISSUER_KEY_BYTES } = SIZES[curve];
  const id = chooseGroupId(options, curve);
  const files = workspace.callWithSecrets([], (core) => {
    const group = workspace.reserve(GROUP_BYTES);
    const key = workspace.reserve(ISSUER_KEY_BYTES);
    check(
      core.anonattest_epid_group_create(group, key, workspace.put(id), workspace.putEntropy()),
      "groupId",
      undefined,
      { curve },
    );
    return {
      group: workspace.take(group, GROUP_BYTES),
      key: workspace.take(key, ISSUER_KEY_BYTES),
    };
  });
  try {
    return new Issuer(workspace, files);
  } finally {
    files.key.fill(0);
  }
}

/**
 * Creates a new group or, given `group` and `key`, loads the issuer of an existing one.
 *
 * @example
 * const issuer = await createIssuer({ curve: "bls12-381" });
 * const again = await createIssuer({ group: issuer.group, key: issuer.exportKey() });
 */
export async function createIssuer(
  options: NewIssuerOptions | IssuerOptions = {},
): Promise<Issuer> {
  checkOptions(options, "createIssuer", ["curve", "hash", "groupId", "group", "key", "ca"]);
  // The names decide, not their values: a key that failed to arrive must not make a new group.
  if ("group" in options || "key" in options || "ca" in options) {
    checkOptions(options, "createIssuer for an existing group", ["group", "key", "ca"], ["curve"]);
    return withWorkspace(
      options as IssuerOptions,
      (workspace, given) => new Issuer(workspace, given),
    );
  }
  return withWorkspace(options, createGroup);
}
