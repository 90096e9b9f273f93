import { LIST_KINDS } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import {
  type BytesOrText,
  checkLimit,
  checkOptions,
  type GroupOptions,
  toChoice,
} from "../inputs.js";
import {
  EDITING_OPTIONS,
  EditableList,
  type EntryRules,
  type StartOptions,
  trustOf,
} from "../lists/editable.js";
import { ListFile } from "../lists/list-file.js";
import { bareListOf, checkEntries } from "./bare-list.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { baseOf, Group } from "./group.js";
import { checkBase, DAA_LISTS, type DaaListKind, entrySizeOf } from "./lists.js";
import { toBasename } from "./message.js";
import { refuseEpidList } from "./options.js";
import { entryOf, FIELDS, type Revocations } from "./revocations.js";

export interface RevocationListOptions<Kind extends DaaListKind = DaaListKind>
  extends GroupOptions,
    StartOptions {
  kind: Kind;
  /** The basename of a VerifierRL's pseudonyms. Its container names it, and a bare file does not. */
  basename?: BytesOrText | undefined;
}

function rulesOf(group: Group, kind: DaaListKind): EntryRules {
  return {
    kind,
    entrySize: entrySizeOf(kind, group.curve),
    fields: FIELDS[kind],
    entryOf: (field, value) => entryOf(group, kind, field, value),
    checkAddition(added, count) {
      const { workspace } = group;
      const size = workspace.call([], (core) =>
        core.anonattest_daa_list_size(LIST_KINDS[kind], count),
      );
      checkLimit(size, kind);
      checkEntries(workspace, kind, added);
    },
  };
}

function open(
  group: Group,
  kind: DaaListKind,
  base: Uint8Array | undefined,
  options: RevocationListOptions,
) {
  const file = new ListFile(group, kind, options.file, "file", trustOf(options));
  checkBase(file, base);
  return { version: file.version, entries: file.takeEntries(entrySizeOf(kind, group.curve)) };
}

/** A list being edited. `ca.signList` writes its container. */
export class RevocationList<Kind extends DaaListKind = DaaListKind> extends EditableList<
  Revocations[Kind]
> {
  readonly kind: Kind;
  readonly curve: Curve;
  readonly #workspace: DaaWorkspace;
  readonly #groupId: Uint8Array;
  readonly #base: Uint8Array | undefined;

  /** @internal */
  constructor(workspace: DaaWorkspace, options: RevocationListOptions<Kind>) {
    refuseEpidList(options.kind);
    const kind = toChoice(options.kind, "kind", DAA_LISTS);
    const group = new Group(workspace, options);
    const basename = toBasename(options.basename);
    const base =
      kind === "verifierRl" && basename.length > 0 ? baseOf(workspace, basename).base : undefined;
    super(rulesOf(group, kind), "file" in options ? open(group, kind, base, options) : undefined);
    this.kind = options.kind;
    this.curve = group.curve;
    this.#workspace = workspace;
    this.#groupId = group.id;
    this.#base = base;
  }

  /** The bare file, with no group, version or signature. On FP256BN, Xaptum's ecdaa reads it. */
  toBytes(): Uint8Array {
    return bareListOf(this.kind, this.curve, this.entryBytes);
  }

  /** @internal What a container holds beside the version. These are not copies. */
  contents() {
    if (this.kind === "verifierRl" && !this.#base) {
      throw new AnonattestError("list-needs-basename", { input: "list" });
    }
    return {
      workspace: this.#workspace,
      groupId: this.#groupId,
      base: this.#base,
      entries: this.entryBytes,
    };
  }
}

/**
 * Begins a revocation list, or continues one from its file.
 *
 * @example
 * const list = await createRevocationList({ kind: "privRl", group });
 * list.add({ key: leakedKey });
 * const privRl = ca.signList(list);
 */
export async function createRevocationList<Kind extends DaaListKind>(
  options: RevocationListOptions<Kind>,
): Promise<RevocationList<Kind>> {
  checkOptions(options, "createRevocationList", EDITING_OPTIONS);
  return withWorkspace(options, (workspace, given) => new RevocationList(workspace, given));
}
