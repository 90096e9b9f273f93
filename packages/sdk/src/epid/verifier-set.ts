import { toCertificate } from "../ca.js";
import { GID_BYTES } from "../constants/epid.js";
import type { Curve } from "../curves.js";
import {
  type Bytes,
  type BytesOrHex,
  type BytesOrText,
  checkOptions,
  optional,
} from "../inputs.js";
import { ListsInForce } from "../lists/in-force.js";
import { TableBudget } from "../tables.js";
import { type Verdict, verdictOf } from "../verdict.js";
import { VerifierMap } from "../verifier-map.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { LIST_FORMAT } from "./lists.js";
import {
  refuseOptions,
  type Shared,
  VERIFIER_OPTIONS,
  Verifier,
  type VerifierOptions,
} from "./verifier.js";

export interface VerifierSetOptions {
  /** Of every group in the set. The default is that of `groupRl`, or else "fp256bn". */
  curve?: Curve | undefined;
  /** A CA certificate. With it, every group and the issuer's lists must be signed by that CA. */
  ca?: Bytes | undefined;
  /** Revoked groups: one list for the whole set. */
  groupRl?: Bytes | undefined;
  /** The most memory for the tables that speed up busy groups. The default is 32 MiB. */
  maxTableBytes?: number | undefined;
}

/** The options of a verifier, without those that the set has for all. */
export type SetGroupOptions = Omit<VerifierOptions, "ca" | "groupRl">;

const DEFAULT_TABLE_BYTES = 32 << 20;
const GROUP_OPTIONS = VERIFIER_OPTIONS.filter((name) => name !== "ca" && name !== "groupRl");

function toByteCount(value: unknown, input: string): number {
  if (typeof value === "number" && value >= 0) return value;
  throw new TypeError(`${input} must be a number of bytes, 0 or more`);
}

export class VerifierSet extends VerifierMap<Verifier> {
  readonly #workspace: EpidWorkspace;
  readonly #ca: Uint8Array | undefined;
  readonly #shared: Shared;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: VerifierSetOptions) {
    super(GID_BYTES, workspace.curve);
    const limit = optional(toByteCount, options.maxTableBytes, "maxTableBytes");
    this.#workspace = workspace;
    this.#ca = toCertificate(workspace, options.ca, "epid2");
    this.#shared = {
      lists: new ListsInForce({ workspace, listFormat: LIST_FORMAT, ca: this.#ca }),
      tableBudget: new TableBudget(limit ?? DEFAULT_TABLE_BYTES),
    };
    // Its verifiers use the GroupRL without telling the set, so that is in service from the start.
    this.#shared.lists.use();
    this.update({ groupRl: options.groupRl });
  }

  /** The memory that tables take now. */
  get tableBytes(): number {
    return this.#shared.tableBudget.bytes;
  }

  /** Loads a group. An id that is in the set is refused: its lists could otherwise go back. */
  add(options: SetGroupOptions): Verifier {
    checkOptions(options, "add", GROUP_OPTIONS);
    const withCa = Object.create(options, { ca: { value: this.#ca } });
    return this.insert(() => new Verifier(this.#workspace, withCa, this.#shared));
  }

  override delete(groupId: BytesOrHex): boolean {
    this.get(groupId)?.dropTables();
    return super.delete(groupId);
  }

  /** Replaces the GroupRL for every group, by the rules of a verifier's `update`. */
  update(lists: Pick<VerifierSetOptions, "groupRl">): void {
    checkOptions(lists, "update", ["groupRl"]);
    this.#shared.lists.update({ groupRl: lists.groupRl });
  }

  /** A signature does not name its group, so the device must. An unknown id is "untrusted". */
  verify(groupId: BytesOrHex, signature: Bytes, message: BytesOrText, ...noOptions: []): Verdict {
    refuseOptions(noOptions);
    return this.get(groupId)?.verify(signature, message) ?? verdictOf("unknown-group", false);
  }
}

/**
 * Verifiers for many groups, found by their ids.
 *
 * @example
 * const groups = await createVerifierSet({ ca, groupRl });
 * groups.add({ group, privRl, sigRl });
 * const verdict = groups.verify(groupId, signature, message);
 */
export async function createVerifierSet(options: VerifierSetOptions = {}): Promise<VerifierSet> {
  checkOptions(options, "createVerifierSet", ["curve", "ca", "groupRl", "maxTableBytes"]);
  return withWorkspace(options, (workspace, given) => new VerifierSet(workspace, given));
}
