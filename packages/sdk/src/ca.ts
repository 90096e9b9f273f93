/** A CA's key and certificate, which are the same in both schemes. */

import { toHex } from "./bytes.js";
import { check } from "./check.js";
import { CA_CERTIFICATE_BYTES, CA_SECRET_BYTES } from "./constants/shared.js";
import { CURVE_NAMES, type Curve } from "./curves.js";
import { AnonattestError } from "./errors.js";
import { curveInHeader } from "./files/header.js";
import type { Scheme } from "./files/kinds.js";
import { type Bytes, optional, toBytes } from "./inputs.js";
import type { CaCore } from "./runtime/abi.js";
import type { Workspaces } from "./runtime/load.js";
import type { Address, Workspace } from "./runtime/workspace.js";
import { copyOf, Secret, Wipeable } from "./secret.js";

const PUBLIC_KEY_START = 4;
const PUBLIC_KEY_BYTES = 64;

export interface CaOptions {
  /** From `exportKey`, to load a CA. Leave the property out to create a new one. */
  key?: Bytes;
  /**
   * The curve whose module to load. The key does not depend on it: a CA signs the files of every
   * curve that this or any other call has loaded. The default is "fp256bn".
   */
  curve?: Curve | undefined;
}

export abstract class CaKey extends Wipeable {
  /** What verifiers and members pass as `ca`: Intel's cacert.bin. */
  readonly certificate: Uint8Array;
  readonly #key: Secret;

  /** @internal */
  constructor(workspace: Workspace<CaCore>, options: CaOptions) {
    super();
    const given = "key" in options ? toBytes(options.key, "key") : undefined;
    if (given && given.length !== CA_SECRET_BYTES) {
      const explanation = `a CA key has ${CA_SECRET_BYTES} bytes, but this has ${given.length}`;
      const hint = "give the CA's secret key, as exportKey returned it";
      throw new AnonattestError("key-size", { input: "key", explanation, hint });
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
  }

  /** A copy of the 32-byte secret key. */
  exportKey(): Uint8Array {
    return copyOf(this.#key.bytes);
  }

  override wipe(): void {
    this.#key.wipe();
  }

  /** @internal Only within a call with secrets. */
  protected putKey(workspace: Workspace<CaCore>): Address {
    return workspace.put(this.#key.bytes);
  }
}

/** @internal The workspace in which a CA signs this file. */
export function workspaceFor<Core>(
  file: Uint8Array,
  loadedWorkspace: Workspaces<Core>["loadedWorkspace"],
): Workspace<Core> {
  const curve = curveInHeader(file);
  const workspace = loadedWorkspace(curve);
  if (workspace) return workspace;
  throw new AnonattestError("curve-not-loaded", {
    input: "file",
    explanation: `the file is of ${CURVE_NAMES[curve]}, whose module has not been loaded`,
    hint: `give createCa the option curve: "${curve}"`,
  });
}

/** @internal A checked copy of the `ca` option, for where no group is there to be loaded with it. */
export function toCertificate(
  workspace: Workspace<CaCore>,
  value: unknown,
  scheme: Scheme,
): Uint8Array | undefined {
  const ca = optional(toBytes, value, "ca")?.slice();
  if (ca) {
    const result = workspace.call([], (core) => core.anonattest_ca_check(workspace.putSpan(ca)));
    check(result, "ca", ca, { ca, scheme });
  }
  return ca;
}

/** @internal In hex: x, then y. */
export function publicKeyOf(certificate: Uint8Array): string {
  return toHex(certificate.subarray(PUBLIC_KEY_START, PUBLIC_KEY_START + PUBLIC_KEY_BYTES));
}
