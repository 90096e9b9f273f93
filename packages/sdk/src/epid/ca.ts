import { AnonattestError, check } from "../errors.js";
import { type Bytes, checkLimit, checkOptions, toBytes, toChoice } from "../inputs.js";
import { limitOf } from "../limits.js";
import { copyOf, Secret, Wipeable } from "../secret.js";
import {
  CA_CERTIFICATE_BYTES,
  CA_SECRET_BYTES,
  FILE_TYPES,
  namesOf,
  SIGNED_FILE_OVERHEAD,
} from "./constants.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { ListFile } from "./list-file.js";
import { bodyOf, type FileType } from "./signed-file.js";

export interface CaOptions {
  /** From `exportKey`, to load a CA. Leave the property out to create a new one. */
  key?: Bytes;
}

/** The authority that signs group keys and revocation lists, with ECDSA on P-256. */
export class Ca extends Wipeable {
  /** What verifiers and members pass as `ca`: Intel's cacert.bin. */
  readonly certificate: Uint8Array;
  readonly #workspace: EpidWorkspace;
  readonly #key: Secret;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: CaOptions) {
    super();
    const given = "key" in options ? toBytes(options.key, "key") : undefined;
    if (given && given.length !== CA_SECRET_BYTES) {
      const explanation = `a CA key has ${CA_SECRET_BYTES} bytes, but this has ${given.length}`;
      throw new AnonattestError("key-size", { input: "key", explanation });
    }
    [this.certificate, this.#key] = workspace.callWithSecrets([], (core) => {
      const key = given ? workspace.put(given) : workspace.reserve(CA_SECRET_BYTES);
      if (!given) check(core.anonattest_ca_create(key, workspace.putEntropy()));
      const certificate = workspace.reserve(CA_CERTIFICATE_BYTES);
      check(core.anonattest_ca_certify(certificate, key, workspace.putEntropy()), "key");
      return [
        workspace.take(certificate, CA_CERTIFICATE_BYTES),
        new Secret(workspace.take(key, CA_SECRET_BYTES)),
      ] as const;
    });
    this.#workspace = workspace;
  }

  /** Returns the signed form of a group or a list. It refuses one that would not load. */
  sign(type: FileType, file: Bytes): Uint8Array {
    const workspace = this.#workspace;
    const body = bodyOf(workspace, toChoice(type, "type", namesOf(FILE_TYPES)), file);
    const size = body.length + SIGNED_FILE_OVERHEAD;
    checkLimit(size, "file", limitOf(type));
    if (type === "group") new Group(workspace, { group: body }, "file");
    else new ListFile({ workspace }, type, body, "file");

    return workspace.callWithSecrets([], (core) => {
      const signed = workspace.reserve(size);
      const result = core.anonattest_ca_sign(
        signed,
        FILE_TYPES[type],
        workspace.putSpan(body),
        workspace.put(this.#key.bytes),
        workspace.putEntropy(),
      );
      check(result, "file");
      return workspace.take(signed, size);
    });
  }

  /** A copy of the 32-byte secret key. */
  exportKey(): Uint8Array {
    return copyOf(this.#key.bytes);
  }

  override wipe(): void {
    this.#key.wipe();
  }
}

/**
 * Creates a CA, or loads one from its key.
 *
 * @example
 * const ca = await createCa();
 * const group = ca.sign("group", issuer.group);
 */
export async function createCa(options: CaOptions = {}): Promise<Ca> {
  checkOptions(options, "createCa", ["key"]);
  return withWorkspace(options, (workspace, given) => new Ca(workspace, given));
}
