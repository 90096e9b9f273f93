import { AnonattestError, check } from "../errors.js";
import { toHex } from "../hex.js";
import {
  type Bytes,
  type BytesOrHex,
  type BytesOrText,
  checkOptions,
  optional,
  toBytes,
  viewOf,
} from "../inputs.js";
import { TableBudget } from "../tables.js";
import { type Verdict, verdictOf } from "../verdict.js";
import { GID_BYTES } from "./constants.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { type ListFile, nextList } from "./list-file.js";
import { refuseOptions, VERIFIER_OPTIONS, Verifier, type VerifierOptions } from "./verifier.js";

export interface VerifierSetOptions {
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

/** A device sends its group's id, so one of the wrong length is just unknown. */
function keyOf(groupId: unknown): string {
  if (typeof groupId === "string") {
    return groupId.length === 2 * GID_BYTES ? groupId.toLowerCase() : "";
  }
  const bytes = viewOf(groupId, "groupId", "hex digits or a Uint8Array");
  return bytes.length === GID_BYTES ? toHex(bytes) : "";
}

export class VerifierSet {
  readonly #workspace: EpidWorkspace;
  readonly #ca: Uint8Array | undefined;
  readonly #shared: { groupRl: ListFile | undefined; readonly tableBudget: TableBudget };
  readonly #verifiers = new Map<string, Verifier>();

  /** @internal */
  constructor(workspace: EpidWorkspace, options: VerifierSetOptions) {
    const limit = optional(toByteCount, options.maxTableBytes, "maxTableBytes");
    this.#workspace = workspace;
    const ca = optional(toBytes, options.ca, "ca")?.slice();
    if (ca) {
      const result = workspace.call([], (core) => core.anonattest_ca_check(workspace.putSpan(ca)));
      check(result, "ca", ca, { ca });
    }
    this.#ca = ca;
    this.#shared = {
      groupRl: undefined,
      tableBudget: new TableBudget(limit ?? DEFAULT_TABLE_BYTES),
    };
    this.update({ groupRl: options.groupRl });
  }

  get size(): number {
    return this.#verifiers.size;
  }

  /** The memory that tables take now. */
  get tableBytes(): number {
    return this.#shared.tableBudget.bytes;
  }

  /** In hex, in the order of adding. */
  groupIds(): string[] {
    return [...this.#verifiers.keys()];
  }

  /** Loads a group. An id that is in the set is refused: its lists could otherwise go back. */
  add(options: SetGroupOptions): Verifier {
    checkOptions(options, "add", GROUP_OPTIONS);
    const withCa = Object.create(options, { ca: { value: this.#ca } });
    const verifier = new Verifier(this.#workspace, withCa, this.#shared);
    if (this.#verifiers.has(verifier.groupId)) {
      throw new AnonattestError("group-exists", { input: "group" });
    }
    this.#verifiers.set(verifier.groupId, verifier);
    return verifier;
  }

  /** The group's verifier, through which its own lists are updated. */
  get(groupId: BytesOrHex): Verifier | undefined {
    return this.#verifiers.get(keyOf(groupId));
  }

  /** Returns whether the group was in the set. */
  delete(groupId: BytesOrHex): boolean {
    this.get(groupId)?.dropTables();
    return this.#verifiers.delete(keyOf(groupId));
  }

  /** Replaces the GroupRL for every group, by the rules of a verifier's `update`. */
  update(lists: Pick<VerifierSetOptions, "groupRl">): void {
    checkOptions(lists, "update", ["groupRl"]);
    const current = this.#shared.groupRl;
    const owner = { workspace: this.#workspace, ca: this.#ca };
    const next = nextList(owner, "groupRl", lists.groupRl, current);
    if (next !== current) next?.wantIndex(undefined, current);
    next?.resident(); // whatever can fail does so before the change
    this.#shared.groupRl = next;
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
  checkOptions(options, "createVerifierSet", ["ca", "groupRl", "maxTableBytes"]);
  return withWorkspace(options, (workspace, given) => new VerifierSet(workspace, given));
}
