import { EntryTable } from "../entry-table.js";
import { AnonattestError, check } from "../errors.js";
import {
  type Bytes,
  type BytesOrText,
  checkLimit,
  checkOptions,
  optional,
  textToBytes,
  toBytes,
  toChoice,
} from "../inputs.js";
import { LIMITS } from "../limits.js";
import type { ListKind } from "../verdict.js";
import { LIST_KINDS, namesOf, SIGNED_FILE_OVERHEAD } from "./constants.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group, type GroupOptions } from "./group.js";
import { ListFile } from "./list-file.js";
import { entryOf, type Revocations, type Subject } from "./revocations.js";
import { putList, readList } from "./structs.js";

export interface RevocationListOptions<Kind extends ListKind = ListKind> {
  kind: Kind;
  /** The group that the list is about. A GroupRL needs none. */
  group?: Bytes | undefined;
  /** With it, `group` and `file` must be signed by that CA. A VerifierRL is never signed. */
  ca?: Bytes | undefined;
  /** A VerifierRL needs the basename of its pseudonyms. */
  basename?: BytesOrText | undefined;
  /** The list to continue from. Leave the property out to begin an empty one, at version 0. */
  file?: Bytes;
}

const MAX_VERSION = 0xffff_ffff;

function subjectOf(workspace: EpidWorkspace, options: RevocationListOptions): Subject {
  const kind = toChoice(options.kind, "kind", namesOf(LIST_KINDS));
  const group = kind === "groupRl" ? undefined : new Group(workspace, options as GroupOptions);
  const base =
    kind === "verifierRl" ? group?.baseOf(textToBytes(options.basename, "basename")) : undefined;
  const entrySize = workspace.call([], (core) =>
    core.anonattest_epid_list_entry_size(LIST_KINDS[kind]),
  );
  return { workspace, kind, entrySize, group, base };
}

/** A list being edited. Every change raises its version, and a refused change does nothing. */
export class RevocationList<Kind extends ListKind = ListKind> {
  readonly kind: Kind;
  readonly #subject: Subject;
  #table: EntryTable;
  #version = 0;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: RevocationListOptions<Kind>) {
    this.kind = options.kind;
    this.#subject = subjectOf(workspace, options);
    const { kind, group, base, entrySize } = this.#subject;
    this.#table = new EntryTable(entrySize);
    if (!("file" in options)) return;

    const owner = group ?? { workspace, ca: optional(toBytes, options.ca, "ca") };
    const file = new ListFile(owner, kind, options.file, "file");
    if (group && base) file.checkBase(group, base);
    this.#version = file.version;
    this.#table = workspace.call([file], (core) => {
      const { entries, count } = readList(workspace, file.open(core));
      return new EntryTable(entrySize, workspace.take(entries, count * entrySize));
    });
  }

  get version(): number {
    return this.#version;
  }

  get count(): number {
    return this.#table.count;
  }

  /**
   * Returns how many entries were new. A key is checked against the group, but a signature is not
   * verified: do that first.
   */
  add(revocations: Revocations[Kind] | readonly Revocations[Kind][]): number {
    const table = this.#table.with(this.#entriesOf(revocations));
    const added = table.count - this.count;
    const size = this.#subject.workspace.call([], (core) =>
      core.anonattest_epid_list_size(LIST_KINDS[this.kind], table.count),
    );
    checkLimit(size + SIGNED_FILE_OVERHEAD, this.kind, LIMITS[this.kind]);
    // Writing is what validates entries.
    this.#write(table.range(this.count, table.count));
    if (added > 0) this.#advanceTo(table);
    return added;
  }

  /** Returns how many entries were removed. */
  remove(revocations: Revocations[Kind] | readonly Revocations[Kind][]): number {
    const table = this.#table.without(this.#entriesOf(revocations));
    const removed = this.count - table.count;
    if (removed > 0) this.#advanceTo(table);
    return removed;
  }

  /** Moves to a version of your choice, which may not be lower than the current one. */
  setVersion(version: number): void {
    if (!Number.isInteger(version) || version < 0 || version > MAX_VERSION) {
      throw new RangeError(`a list's version must be a whole number from 0 to ${MAX_VERSION}`);
    }
    if (version < this.#version) throw new AnonattestError("list-older", { input: "version" });
    this.#version = version;
  }

  /** A copy of each entry, in order. */
  entries(): Uint8Array[] {
    return Array.from({ length: this.count }, (_, index) => this.#table.range(index).slice());
  }

  /** The bare file. Pass it to `ca.sign`, unless it is a VerifierRL. */
  toBytes(): Uint8Array {
    return this.#write(this.#table.bytes);
  }

  #entriesOf(revocations: object | readonly object[]): Uint8Array[] {
    return [revocations].flat().map((revocation) => entryOf(this.#subject, revocation));
  }

  #advanceTo(table: EntryTable): void {
    this.setVersion(this.#version + 1);
    this.#table = table;
  }

  #write(entries: Uint8Array): Uint8Array {
    const { workspace, group, base, entrySize } = this.#subject;
    const kind = LIST_KINDS[this.kind];
    const count = entries.length / entrySize;
    return workspace.call([], (core) => {
      const list = putList(workspace, {
        kind,
        version: this.#version,
        count,
        gid: workspace.put(group?.id),
        base: workspace.put(base),
        entries: workspace.put(entries),
      });
      const size = core.anonattest_epid_list_size(kind, count);
      const file = workspace.reserve(size);
      check(core.anonattest_epid_list_write(file, size, list), "entry");
      return workspace.take(file, size);
    });
  }
}

/**
 * Begins a revocation list, or continues one from its file.
 *
 * @example
 * const list = await createRevocationList({ kind: "privRl", group });
 * list.add({ key: leakedKey });
 * const privRl = ca.sign("privRl", list.toBytes());
 */
export async function createRevocationList<Kind extends ListKind>(
  options: RevocationListOptions<Kind>,
): Promise<RevocationList<Kind>> {
  checkOptions(options, "createRevocationList", ["kind", "group", "ca", "basename", "file"]);
  return withWorkspace(options, (workspace, given) => new RevocationList(workspace, given));
}
