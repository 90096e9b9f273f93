import { toCertificate } from "../ca.js";
import { GROUP_ID_BYTES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import type { Bytes, BytesOrHex, BytesOrText } from "../inputs.js";
import { type Verdict, verdictOf } from "../verdict.js";
import { VerifierMap } from "../verifier-map.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { checkOptions } from "./options.js";
import {
  VERIFIER_OPTIONS,
  Verifier,
  type VerifierOptions,
  type VerifyOptions,
} from "./verifier.js";

export interface VerifierSetOptions {
  /** Of every group in the set. The default is "fp256bn". */
  curve?: Curve | undefined;
  /** A CA certificate. With it, every group and rogue list must be signed by that CA. */
  ca?: Bytes | undefined;
}

/** The options of a verifier, without the one that the set has for all. */
export type SetGroupOptions = Omit<VerifierOptions, "ca">;

const GROUP_OPTIONS = VERIFIER_OPTIONS.filter((name) => name !== "ca");

export class VerifierSet extends VerifierMap<Verifier> {
  readonly #workspace: DaaWorkspace;
  readonly #ca: Uint8Array | undefined;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: VerifierSetOptions) {
    super(GROUP_ID_BYTES, workspace.curve);
    this.#workspace = workspace;
    this.#ca = toCertificate(workspace, options.ca, "daa");
  }

  /** Loads a group. An id that is in the set is refused: its lists could otherwise go back. */
  add(options: SetGroupOptions): Verifier {
    checkOptions(options, "add", GROUP_OPTIONS);
    return this.insert(
      () => new Verifier(this.#workspace, Object.create(options, { ca: { value: this.#ca } })),
    );
  }

  /** A signature does not name its group, so the device must. An unknown id is "untrusted". */
  verify(
    groupId: BytesOrHex,
    signature: Bytes,
    message: BytesOrText,
    options: VerifyOptions = {},
  ): Verdict {
    return (
      this.get(groupId)?.verify(signature, message, options) ?? verdictOf("unknown-group", false)
    );
  }
}

/**
 * Verifiers for many groups, found by their ids.
 *
 * @example
 * const groups = await createVerifierSet({ ca });
 * groups.add({ group, privRl });
 * const verdict = groups.verify(groupId, signature, message, { nonce });
 */
export async function createVerifierSet(options: VerifierSetOptions = {}): Promise<VerifierSet> {
  checkOptions(options, "createVerifierSet", ["curve", "ca"]);
  return withWorkspace(options, (workspace, given) => new VerifierSet(workspace, given));
}
