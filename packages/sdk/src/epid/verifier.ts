import { toHex } from "../bytes.js";
import { check } from "../check.js";
import { SIZES, VERIFIER_PRECOMPUTATION_BYTES } from "../constants/epid.js";
import { LIST_NAMES } from "../constants/shared.js";
import { type Curve, isTpmCurve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkOptions,
  type GroupOptions,
  optional,
  textToBytes,
  toFlag,
  viewOf,
  viewOfText,
} from "../inputs.js";
import { ListsInForce } from "../lists/in-force.js";
import { reasonOf } from "../results.js";
import { type Address, NULL } from "../runtime/workspace.js";
import { LazyTables, type TableBudget } from "../tables.js";
import {
  excessVerdict,
  type Link,
  type ListVersions,
  type Verdict,
  verdictOnSignature,
} from "../verdict.js";
import { type Core, type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { checkBase } from "./lists.js";
import {
  putEmptyReport,
  putVerifier,
  readReport,
  readSignatureInfo,
  reserveScratch,
  reserveSignatureInfo,
} from "./structs.js";

export interface VerifierLists {
  /** Revoked keys. */
  privRl?: Bytes | undefined;
  /** Revoked signatures. Members must sign against the same version. */
  sigRl?: Bytes | undefined;
  /** Revoked groups. */
  groupRl?: Bytes | undefined;
  /** Revoked pseudonyms under `basename`. It is the verifier's own list, and never signed. */
  verifierRl?: Bytes | undefined;
}

export interface VerifierOptions extends GroupOptions, VerifierLists {
  /** Accept only signatures under this basename, and report their pseudonyms. */
  basename?: BytesOrText | undefined;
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

/** @internal */
export const VERIFIER_OPTIONS = ["group", "ca", "basename", ...LIST_NAMES, "listsFirst"];

/** @internal What the verifiers of a set have in common. */
export interface Shared {
  /** Only the GroupRL. */
  readonly lists: ListsInForce<Core>;
  readonly tableBudget: TableBudget;
}

/** @internal `sign` takes a basename there. Ignoring one here would switch its check off. */
export function refuseOptions(rest: readonly unknown[]): void {
  if (rest[0] === undefined) return;
  throw new TypeError("verify takes no options: give the basename and lists to createVerifier");
}

export class Verifier {
  /** In hex. */
  readonly groupId: string;
  readonly curve: Curve;
  readonly #workspace: EpidWorkspace;
  readonly #group: Group;
  readonly #base: Uint8Array | undefined;
  readonly #listsFirst: boolean;
  readonly #isInSet: boolean;
  readonly #tables: LazyTables;
  readonly #lists: ListsInForce<Core>;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: VerifierOptions, shared?: Shared) {
    const group = new Group(workspace, options);
    const basename = optional(textToBytes, options.basename, "basename");
    const base = basename && group.baseOf(basename);
    this.#group = group;
    this.#base = base;
    this.#lists = new ListsInForce(group, {
      base,
      checkBase: (list) => checkBase(list, group, base),
      shared: shared?.lists,
    });
    this.#lists.update(options);
    this.#listsFirst = toFlag(options.listsFirst, "listsFirst");
    this.#workspace = workspace;
    this.#isInSet = shared !== undefined;
    this.#tables = new LazyTables(() => group.buildTables(), shared?.tableBudget);
    this.groupId = group.hexId;
    this.curve = workspace.curve;
  }

  /** The version of each list in force. */
  get listVersions(): ListVersions {
    return this.#lists.versions;
  }

  /**
   * Replaces the lists that are given, all or none. Throws, and keeps the old ones, if one is not
   * the CA's, belongs to another group, is older, or has other entries under the same version.
   */
  update(lists: VerifierLists): void {
    checkOptions(lists, "update", LIST_NAMES);
    if (this.#isInSet && lists.groupRl !== undefined) {
      throw new TypeError("the groups of a set share one GroupRL: give it to the set's update");
    }
    this.#lists.update(lists);
  }

  /** Any bytes give a verdict. It throws only for a wrong type, or for want of memory. */
  verify(signature: Bytes, message: BytesOrText, ...noOptions: []): Verdict {
    refuseOptions(noOptions);
    const signatureBytes = viewOf(signature, "signature");
    const messageBytes = viewOfText(message, "message");
    const authenticated = this.#group.ca !== undefined;
    const excess = excessVerdict(signatureBytes, messageBytes, authenticated);
    if (excess) return excess;

    const workspace = this.#workspace;
    const lists = this.#lists;
    const group = this.#group.prepared;
    const tables = this.#tables.use();
    return workspace.call([group, tables, ...lists.use()], (core) => {
      const verifier = putVerifier(workspace, {
        group: group.address,
        tables: tables?.address ?? NULL,
        base: workspace.put(this.#base),
        privRl: lists.open("privRl", core),
        sigRl: lists.open("sigRl", core),
        groupRl: lists.open("groupRl", core),
        verifierRl: lists.open("verifierRl", core),
        listsFirst: this.#listsFirst,
        scratch:
          lists.has("privRl") || lists.has("sigRl") ? reserveScratch(workspace, core) : undefined,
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
      const context = { scheme: "epid2", curve: this.curve, authenticated } as const;
      const verdict = verdictOnSignature(reasonOf(result), signatureBytes, context);
      lists.addReport(verdict, readReport(workspace, report));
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
    if (!isTpmCurve(this.curve)) {
      throw new AnonattestError("curve-unsupported", {
        explanation: "a verifier's precomputation exists on FP256BN only, and not on BLS12-381",
        hint: "leave it out: only Intel's verifier has a use for one",
      });
    }
    const workspace = this.#workspace;
    const group = this.#group.prepared;
    return workspace.call([group], (core) => {
      const precomputation = workspace.reserve(VERIFIER_PRECOMPUTATION_BYTES);
      check(core.anonattest_epid_verifier_precomputation(precomputation, group.address));
      return workspace.take(precomputation, VERIFIER_PRECOMPUTATION_BYTES);
    });
  }

  /** @internal */
  dropTables(): void {
    this.#tables.drop();
  }

  #addSignatureFacts(verdict: Verdict, core: Core, signature: Address): void {
    if (verdict.status === "malformed" || verdict.status === "invalid") return;
    if (!this.#base && verdict.reason !== "sig-rl-version") return;
    const workspace = this.#workspace;
    const info = reserveSignatureInfo(workspace);
    check(core.anonattest_epid_signature_read(info, signature), "signature");
    const { sigRlVersion, pseudonym } = readSignatureInfo(workspace, info);

    // With the lists first, any verdict but "valid" fell before the signature was checked.
    if (this.#base && (verdict.status === "valid" || !this.#listsFirst)) {
      verdict.pseudonym = toHex(workspace.view(pseudonym, SIZES[this.curve].POINT_BYTES));
    }
    if (verdict.reason === "sig-rl-version") {
      const version = this.#lists.versions.sigRl as number;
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
  checkOptions(options, "createVerifier", VERIFIER_OPTIONS);
  return withWorkspace(options, (workspace, given) => new Verifier(workspace, given));
}
