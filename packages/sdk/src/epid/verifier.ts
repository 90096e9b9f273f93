import { AnonattestError, check } from "../errors.js";
import { toHex } from "../hex.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  describeExcess,
  optional,
  textToBytes,
  toFlag,
  viewOf,
  viewOfText,
} from "../inputs.js";
import { LIMITS } from "../limits.js";
import { outcomeOf, type Reason, reasonOf } from "../results.js";
import { type Address, NULL, Resident } from "../runtime/workspace.js";
import type { ListKind, Verdict } from "../verdict.js";
import { LIST_KINDS, namesOf, POINT_BYTES, VERIFIER_PRECOMPUTATION_BYTES } from "./constants.js";
import { type Core, type EpidWorkspace, withWorkspace } from "./core.js";
import { Group, type GroupOptions } from "./group.js";
import { type ListFile, loadOptionalList } from "./list-file.js";
import {
  putEmptyReport,
  putVerifier,
  readReport,
  readSignatureInfo,
  reserveSignatureInfo,
} from "./structs.js";

export interface VerifierOptions extends GroupOptions {
  /** Accept only signatures under this basename, and report their pseudonyms. */
  basename?: BytesOrText | undefined;
  /** Revoked keys. */
  privRl?: Bytes | undefined;
  /** Revoked signatures. Members must sign against the same version. */
  sigRl?: Bytes | undefined;
  /** Revoked groups. */
  groupRl?: Bytes | undefined;
  /** Revoked pseudonyms under `basename`. It is the verifier's own list, and never signed. */
  verifierRl?: Bytes | undefined;
  /**
   * Consult the lists before the signature. The same signatures pass, and a revoked one costs no
   * pairing; but a forgery may be called revoked, and junk can start a long scan.
   */
  listsFirst?: boolean | undefined;
}

export interface SignedMessage {
  signature: Bytes;
  message: BytesOrText;
}

export interface Link {
  /** True only if both signatures are valid, and one member made them under one basename. */
  linked: boolean;
  verdicts: [Verdict, Verdict];
}

const KINDS = namesOf(LIST_KINDS);
const OPTIONS = ["group", "ca", "basename", ...KINDS, "listsFirst"];
const VERIFICATIONS_BEFORE_TABLES = 8;

export class Verifier {
  /** In hex. */
  readonly groupId: string;
  readonly #workspace: EpidWorkspace;
  readonly #group: Group;
  readonly #base: Uint8Array | undefined;
  readonly #lists: Record<ListKind, ListFile | undefined>;
  readonly #listsFirst: boolean;
  #tables: Resident | undefined;
  #verifications = 0;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: VerifierOptions) {
    const group = new Group(workspace, options);
    // In this order: when several files are at fault, the first decides the error.
    this.#lists = {
      privRl: loadOptionalList(group, "privRl", options.privRl),
      sigRl: loadOptionalList(group, "sigRl", options.sigRl),
      groupRl: loadOptionalList(group, "groupRl", options.groupRl),
      verifierRl: loadOptionalList(group, "verifierRl", options.verifierRl),
    };
    const basename = optional(textToBytes, options.basename, "basename");
    this.#base = basename && group.baseOf(basename);
    this.#lists.verifierRl?.checkBase(group, this.#base);
    this.#listsFirst = toFlag(options.listsFirst, "listsFirst");
    this.#workspace = workspace;
    this.#group = group;
    this.groupId = group.hexId;
  }

  /** Any bytes give a verdict. Only an argument of the wrong type throws. */
  verify(signature: Bytes, message: BytesOrText): Verdict {
    const signatureBytes = viewOf(signature, "signature");
    const messageBytes = viewOfText(message, "message");
    if (signatureBytes.length > LIMITS.signature) return this.#tooLarge("signature");
    if (messageBytes.length > LIMITS.message) return this.#tooLarge("message");
    if (!this.#tables && this.#verifications++ >= VERIFICATIONS_BEFORE_TABLES) this.#buildTables();

    const workspace = this.#workspace;
    const { privRl, sigRl, groupRl, verifierRl } = this.#lists;
    const group = this.#group.prepared;
    return workspace.call([group, this.#tables, privRl, sigRl, groupRl, verifierRl], (core) => {
      const verifier = putVerifier(workspace, {
        group: group.address,
        tables: this.#tables?.address ?? NULL,
        base: workspace.put(this.#base),
        privRl: privRl?.open(core) ?? NULL,
        sigRl: sigRl?.open(core) ?? NULL,
        groupRl: groupRl?.open(core) ?? NULL,
        verifierRl: verifierRl?.open(core) ?? NULL,
        listsFirst: this.#listsFirst,
      });
      const report = putEmptyReport(workspace);
      const signatureAt = workspace.put(signatureBytes);
      const putSignature = () => workspace.putWords(signatureAt, signatureBytes.length);
      const result = core.anonattest_epid_verify(
        report,
        verifier,
        putSignature(),
        workspace.putSpan(messageBytes),
      );
      const verdict = this.#verdict(reasonOf(result));
      this.#addReport(verdict, report);
      this.#addSignatureFacts(verdict, core, putSignature());
      return verdict;
    });
  }

  /** Verifies both signatures, and tells whether one member made them under one basename. */
  link(first: SignedMessage, second: SignedMessage): Link {
    const verdicts: Link["verdicts"] = [
      this.verify(first.signature, first.message),
      this.verify(second.signature, second.message),
    ];
    if (verdicts.some(({ status }) => status !== "valid")) return { linked: false, verdicts };
    const workspace = this.#workspace;
    const one = viewOf(first.signature, "signature");
    const other = viewOf(second.signature, "signature");
    const linked = workspace.call([], (core) =>
      core.anonattest_epid_signatures_linked(workspace.putSpan(one), workspace.putSpan(other)),
    );
    return { linked: linked !== 0, verdicts };
  }

  /** The pairing values that Intel's verifier stores. This verifier has no use for them. */
  exportPrecomputation(): Uint8Array {
    const workspace = this.#workspace;
    const group = this.#group.prepared;
    return workspace.call([group], (core) => {
      const precomputation = workspace.reserve(VERIFIER_PRECOMPUTATION_BYTES);
      check(core.anonattest_epid_verifier_precomputation(precomputation, group.address));
      return workspace.take(precomputation, VERIFIER_PRECOMPUTATION_BYTES);
    });
  }

  #buildTables(): void {
    const workspace = this.#workspace;
    const group = this.#group.prepared;
    this.#tables = workspace.call([group], (core) => {
      const size = core.anonattest_epid_verifier_tables_size();
      const tables = workspace.reserve(size);
      check(core.anonattest_epid_verifier_tables_build(tables, size, group.address));
      return new Resident(workspace.take(tables, size));
    });
  }

  #verdict(reason: Reason): Verdict {
    const { status, explanation, hint } = outcomeOf(reason);
    if (status === "refused") throw new AnonattestError(reason);
    const authenticated = this.#group.ca !== undefined;
    const verdict: Verdict = { status, reason, explanation, authenticated, checkedLists: {} };
    if (hint) verdict.hint = hint;
    return verdict;
  }

  #tooLarge(input: "signature" | "message"): Verdict {
    return { ...this.#verdict("too-large"), explanation: describeExcess(input, LIMITS[input]) };
  }

  #addReport(verdict: Verdict, report: Address): void {
    const { listsChecked, entry } = readReport(this.#workspace, report);
    for (const kind of KINDS) {
      const list = this.#lists[kind];
      if (list && listsChecked & (1 << LIST_KINDS[kind])) verdict.checkedLists[kind] = list.version;
    }
    if (verdict.status.startsWith("revoked-")) verdict.entry = entry;
  }

  #addSignatureFacts(verdict: Verdict, core: Core, signature: Address): void {
    if (verdict.status === "malformed" || verdict.status === "invalid") return;
    const workspace = this.#workspace;
    const info = reserveSignatureInfo(workspace);
    check(core.anonattest_epid_signature_read(info, signature), "signature");
    const { sigRlVersion, pseudonym } = readSignatureInfo(workspace, info);

    // With the lists first, any verdict but "valid" fell before the signature was checked.
    if (this.#base && (verdict.status === "valid" || !this.#listsFirst)) {
      verdict.pseudonym = toHex(workspace.view(pseudonym, POINT_BYTES));
    }
    if (verdict.reason === "sig-rl-version" && this.#lists.sigRl) {
      const { version } = this.#lists.sigRl;
      verdict.sigRlVersions = { signer: sigRlVersion, verifier: version };
      verdict.explanation = `the signature was made against SigRL version ${sigRlVersion}, but the verifier holds version ${version}`;
      verdict.hint =
        sigRlVersion < version
          ? "send the device the current list and have it sign again"
          : "fetch the current list and verify again";
    }
  }
}

/**
 * Loads a group and its lists. Rejects with an `AnonattestError` if one of them is not sound.
 *
 * @example
 * const verifier = await createVerifier({ group, ca, sigRl });
 * if (verifier.verify(signature, message).status !== "valid") deny();
 */
export async function createVerifier(options: VerifierOptions): Promise<Verifier> {
  checkOptions(options, "createVerifier", OPTIONS);
  return withWorkspace(options, (workspace, given) => new Verifier(workspace, given));
}
