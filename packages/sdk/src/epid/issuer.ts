import { namesOf } from "../constants.js";
import { check } from "../errors.js";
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
import {
  COMPRESSED_KEY_BYTES,
  CREDENTIAL_BYTES,
  GID_BYTES,
  GROUP_BYTES,
  HASHES,
  ISSUER_KEY_BYTES,
  JOIN_NONCE_BYTES,
  KEY_BYTES,
} from "./constants.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { bodyOf } from "./signed-file.js";

export type Hash = keyof typeof HASHES;

export interface NewIssuerOptions {
  /** The default is "sha256". */
  hash?: Hash | undefined;
  /** 16 bytes, which name the hash in their fourth hex digit. The default is random. */
  groupId?: BytesOrHex | undefined;
}

export interface IssuerOptions extends GroupOptions {
  /** From `exportKey`. */
  key: Bytes;
}

export interface IssueKeyOptions {
  /** The kind of key that a TPM 2.0 can hold. */
  split?: boolean | undefined;
  /** 80 bytes instead of 144. Only a plain key has this form. */
  compressed?: boolean | undefined;
}

export class Issuer extends Wipeable {
  /** The bare group public key. Have a CA sign it before publishing it. */
  readonly group: Uint8Array;
  /** In hex. */
  readonly groupId: string;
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
    this.#workspace = workspace;
    this.#issuer = workspace.callWithSecrets([prepared], (core) => {
      const size = core.anonattest_epid_issuer_size();
      const issuer = workspace.reserve(size);
      check(
        core.anonattest_epid_issuer_load(issuer, size, prepared.address, workspace.putSpan(key)),
        "key",
        key,
        { kind: "issuerKey" },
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
      check(result, "request", requestBytes);
      return workspace.take(credential, CREDENTIAL_BYTES);
    });
  }

  /** A whole private key, with no join. Whoever keeps a copy can recognise its signatures. */
  issueKey(options: IssueKeyOptions = {}): Uint8Array {
    checkOptions(options, "issueKey", ["split", "compressed"]);
    const split = toFlag(options.split, "split");
    const compressed = toFlag(options.compressed, "compressed");
    if (split && compressed) throw new TypeError("a split key has no compressed form");
    const size = compressed ? COMPRESSED_KEY_BYTES : KEY_BYTES;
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

  /** A copy of the 48-byte issuer key. */
  exportKey(): Uint8Array {
    return copyOf(this.#key.bytes);
  }

  override wipe(): void {
    this.#issuer.wipe();
    this.#key.wipe();
  }
}

function chooseGroupId({ hash, groupId }: NewIssuerOptions): Uint8Array {
  if (groupId !== undefined) {
    if (hash !== undefined) throw new TypeError("give hash or groupId: a group id names its hash");
    return hexToBytes(groupId, "groupId", GID_BYTES);
  }
  const id = fillUnrepeated(new Uint8Array(GID_BYTES));
  id.set([0, HASHES[toChoice(hash ?? "sha256", "hash", namesOf(HASHES))]]);
  return id;
}

function createGroup(workspace: EpidWorkspace, id: Uint8Array): Issuer {
  const files = workspace.callWithSecrets([], (core) => {
    const group = workspace.reserve(GROUP_BYTES);
    const key = workspace.reserve(ISSUER_KEY_BYTES);
    check(
      core.anonattest_epid_group_create(group, key, workspace.put(id), workspace.putEntropy()),
      "groupId",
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
 * const issuer = await createIssuer({ hash: "sha256" });
 * const again = await createIssuer({ group: issuer.group, key: issuer.exportKey() });
 */
export async function createIssuer(
  options: NewIssuerOptions | IssuerOptions = {},
): Promise<Issuer> {
  checkOptions(options, "createIssuer", ["hash", "groupId", "group", "key", "ca"]);
  // The names decide, not their values: a key that failed to arrive must not make a new group.
  if ("group" in options || "key" in options || "ca" in options) {
    checkOptions(options, "createIssuer for an existing group", ["group", "key", "ca"]);
    return withWorkspace(
      options as IssuerOptions,
      (workspace, given) => new Issuer(workspace, given),
    );
  }
  return withWorkspace(options, (workspace, given) => createGroup(workspace, chooseGroupId(given)));
}
