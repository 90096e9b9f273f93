import { toHex } from "../bytes.js";
import { SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import type { Wording } from "../files/mismatch.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions as checkNames,
  type GroupOptions,
  refuseOptionsIn,
  toFlag,
  viewOf,
  viewOfText,
} from "../inputs.js";
import { ListsInForce } from "../lists/in-force.js";
import { reasonOf } from "../results.js";
import {
  excessVerdict,
  type Link,
  type ListVersions,
  type Verdict,
  verdictOnSignature,
} from "../verdict.js";
import { type Claim, type Report, verifyClaims } from "./claims.js";
import { type Core, type DaaWorkspace, withWorkspace } from "./core.js";
import { baseOf, Group } from "./group.js";
import { checkBase, DAA_LISTS } from "./lists.js";
import { toBasename, toNonce } from "./message.js";
import { checkOptions } from "./options.js";

export interface VerifierLists {
  /** The rogue list: leaked keys. */
  privRl?: Bytes | undefined;
  /** Revoked pseudonyms under `basename`. Even with `ca`, it may be bare: it is the verifier's own. */
  verifierRl?: Bytes | undefined;
}

export interface VerifierOptions extends GroupOptions, VerifierLists {
  /** Accept only signatures under this basename, and report their pseudonyms. Empty means none. */
  basename?: BytesOrText | undefined;
  /** Accept only messages signed without the envelope, as Xaptum's ecdaa signs them. */
  raw?: boolean | undefined;
}

export interface VerifyOptions {
  /** The nonce that the signer was sent. It is empty if absent. */
  nonce?: BytesOrText | undefined;
}

export interface SignedMessage extends VerifyOptions {
  signature: Bytes;
  message: BytesOrText;
}

/** @internal */
export const VERIFIER_OPTIONS = ["group", "ca", "basename", ...DAA_LISTS, "raw"];

function explainSize(signature: Uint8Array, curve: Curve): Wording | undefined {
  const { POINT_BYTES, SIGNATURE_BYTES } = SIZES[curve];
  const hint = "sign and verify with exactly the same basename, or both without";
  if (signature.length === SIGNATURE_BYTES) {
    return { explanation: "the signature was made without a basename, but one is required", hint };
  }
  if (signature.length === SIGNATURE_BYTES + POINT_BYTES) {
    return { explanation: "the signature was made under a basename, but none was given", hint };
  }
  return undefined;
}

export class Verifier {
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #group: Group;
  readonly #basename: Uint8Array;
  readonly #base: Uint8Array | undefined;
  readonly #raw: boolean;
  readonly #lists: ListsInForce<Core>;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: VerifierOptions) {
    this.#group = new Group(workspace, options);
    this.#basename = toBasename(options.basename).slice();
    this.#base = this.#basename.length > 0 ? baseOf(workspace, this.#basename).base : undefined;
    this.#raw = toFlag(options.raw, "raw");
    this.#lists = new ListsInForce(this.#group, {
      base: this.#base,
      checkBase: (list) => checkBase(list, this.#base),
    });
    this.#lists.update(options);
    this.groupId = this.#group.hexId;
    this.curve = workspace.curve;
  }

  /** The version of each list in force: 0 for a bare one. */
  get listVersions(): ListVersions {
    return this.#lists.versions;
  }

  /**
   * Replaces the lists that are given, all or none. Anything may replace a bare list. A container
   * gives way only to a newer one for the same group and basename, signed by the CA if there is one.
   */
  update(lists: VerifierLists): void {
    checkOptions(lists, "update", DAA_LISTS);
    this.#lists.update(lists);
  }

  /** Any bytes as signature and message give a verdict. */
  verify(signature: Bytes, message: BytesOrText, options: VerifyOptions = {}): Verdict {
    checkNames(options, "verify", ["nonce"]);
    return this.#verdictsOn([
      this.#claimOf({ signature, message, nonce: options.nonce }),
    ])[0] as Verdict;
  }

  /** The verdicts that `verify` would give, in order, with the pairings shared between them. */
  verifyBatch(items: readonly SignedMessage[]): Verdict[] {
    if (!Array.isArray(items)) {
      throw new TypeError("verifyBatch takes an array of { signature, message }");
    }
    return this.#verdictsOn(Array.from(items, (item) => this.#claimOf(item)));
  }

  /** Verifies both signatures, and tells whether one member made them under one basename. */
  link(first: SignedMessage, second: SignedMessage): Link {
    const verdicts = this.verifyBatch([first, second]) as Link["verdicts"];
    const [one, other] = verdicts.map(({ status, pseudonym }) =>
      status === "valid" ? pseudonym : undefined,
    );
    return { linked: one !== undefined && one === other, verdicts };
  }

  /** @internal */
  toNonce(value: unknown): Uint8Array {
    return toNonce(value, this.#raw);
  }

  #claimOf(item: SignedMessage): Claim {
    refuseOptionsIn(item, VERIFIER_OPTIONS, "verifier");
    const signature = viewOf(item?.signature, "signature");
    const payload = viewOfText(item.message, "message");
    const nonce = this.toNonce(item.nonce);
    return { signature, message: { payload, nonce, basename: this.#basename, raw: this.#raw } };
  }

  #verdictsOn(claims: readonly Claim[]): Verdict[] {
    const authenticated = this.#group.ca !== undefined;
    const excesses = claims.map(({ signature, message }) =>
      excessVerdict(signature, message.payload, authenticated),
    );
    const reports = verifyClaims(
      this.#group,
      this.#lists,
      claims.filter((_, index) => !excesses[index]),
    );
    let next = 0;
    return claims.map(
      ({ signature }, index) =>
        excesses[index] ?? this.#verdictOf(reports[next++] as Report, signature),
    );
  }

  #verdictOf(report: Report, signature: Uint8Array): Verdict {
    const { curve, ca } = this.#group;
    const context = { scheme: "daa", curve, authenticated: ca !== undefined } as const;
    const verdict = verdictOnSignature(reasonOf(report.result), signature, context);
    if (verdict.reason === "signature-size") Object.assign(verdict, explainSize(signature, curve));
    if (verdict.reason === "challenge-mismatch") {
      verdict.hint =
        "check that the group is the signer's, and that message, nonce, basename and raw are as signed";
    }
    this.#lists.addReport(verdict, report);
    const isProved = verdict.status === "valid" || verdict.status.startsWith("revoked-");
    if (this.#base && isProved)
      verdict.pseudonym = toHex(signature.subarray(SIZES[curve].SIGNATURE_BYTES));
    return verdict;
  }
}

/**
 * Loads a group and its lists. Rejects with an `AnonattestError` if one of them is not sound.
 *
 * @example
 * const verifier = await createVerifier({ group, ca, privRl });
 * if (verifier.verify(signature, message, { nonce }).status !== "valid") deny();
 */
export async function createVerifier(options: VerifierOptions): Promise<Verifier> {
  checkOptions(options, "createVerifier", VERIFIER_OPTIONS);
  return withWorkspace(options, (workspace, given) => new Verifier(workspace, given));
}
