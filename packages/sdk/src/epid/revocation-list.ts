import { concat } from "../bytes.js";
import { SIGNED_FILE_OVERHEAD } from "../constants/epid.js";
import { LIST_KINDS, LIST_NAMES } from "../constants/shared.js";
import type { Curve } from "../curves.js";
import { COUNT_BYTES } from "../files/epid-layouts.js";
import {
  type Bytes,
  type BytesOrText,
  checkLimit,
  checkOptions,
  type GroupOptions,
  optional,
  textToBytes,
  toBytes,
  toChoice,
} from "../inputs.js";
import { LIMITS } from "../limits.js";
import {
  EDITING_OPTIONS,
  EditableList,
  type EntryRules,
  type StartOptions,
  trustOf,
} from "../lists/editable.js";
import { ListFile } from "../lists/list-file.js";
import type { ListKind } from "../verdict.js";
import { type EpidWorkspace, withWorkspace } from "./core.js";
import { Group } from "./group.js";
import { writeList } from "./list-writer.js";
import { checkBase, LIST_FORMAT } from "./lists.js";
import { entryOf, FIELDS, type Revocations, type Subject } from "./revocations.js";

export interface RevocationListOptions<Kind extends ListKind = ListKind> extends StartOptions {
  kind: Kind;
  /** The group that the list is about. A GroupRL needs none. */
  group?: Bytes | undefined;
  /** For a GroupRL. The default is the curve of `group` or `file`, or else "fp256bn". */
  curve?: Curve | undefined;
  /** With it, `group` and `file` must be signed by that CA. A VerifierRL is never signed. */
  ca?: Bytes | undefined;
  /** A VerifierRL needs the basename of its pseudonyms. */
  basename?: BytesOrText | undefined;
}

function subjectOf(workspace: EpidWorkspace, options: RevocationListOptions): Subject {
  const kind = toChoice(options.kind, "kind", LIST_NAMES);
  const group = kind === "groupRl" ? undefined : new Group(workspace, options as GroupOptions);
  const base =
    kind === "verifierRl" ? group?.baseOf(textToBytes(options.basename, "basename")) : undefined;
  const entrySize = workspace.call([], (core) =>
    core.anonattest_epid_list_entry_size(LIST_KINDS[kind]),
  );
  return { workspace, kind, entrySize, group, base };
}

function write(subject: Subject, version: number, entries: Uint8Array): Uint8Array {
  const { workspace, kind, group, base, entrySize } = subject;
  const count = entries.length / entrySize;
  return writeList(workspace, { kind, version, count, gid: group?.id, base, entries });
}

function rulesOf(subject: Subject): EntryRules {
  const { workspace, kind, entrySize } = subject;
  return {
    kind,
    entrySize,
    fields: FIELDS[kind],
    entryOf: (field, value) => entryOf(subject, field, value),
    checkAddition(added, count) {
      const size = workspace.call([], (core) =>
        core.anonattest_epid_list_size(LIST_KINDS[kind], count),
      );
      checkLimit(size + SIGNED_FILE_OVERHEAD, kind, LIMITS[kind]);
      // Writing is what validates entries.
      write(subject, 0, added);
    },
  };
}

function open(subject: Subject, options: RevocationListOptions) {
  const { workspace, kind, group, base, entrySize } = subject;
  const owner = group ?? {
    workspace,
    listFormat: LIST_FORMAT,
    ca: optional(toBytes, options.ca, "ca"),
  };
  const file = new ListFile(owner, kind, options.file, "file", trustOf(options));
  if (group && base) checkBase(file, group, base);
  return { version: file.version, entries: file.takeEntries(entrySize) };
}

/** A list being edited. A key that is added is checked against the group. */
export class RevocationList<Kind extends ListKind = ListKind> extends EditableList<
  Revocations[Kind]
> {
  readonly kind: Kind;
  readonly curve: Curve;
  readonly #subject: Subject;

  /** @internal */
  constructor(workspace: EpidWorkspace, options: RevocationListOptions<Kind>) {
    const subject = subjectOf(workspace, options);
    super(rulesOf(subject), "file" in options ? open(subject, options) : undefined);
    this.kind = options.kind;
    this.curve = workspace.curve;
    this.#subject = subject;
  }

  /** The bare file. `ca.signList` gives the signed one, unless it is a VerifierRL. */
  toBytes(): Uint8Array {
    // Each entry was validated on its way in, which on BLS12-381 is too dear to repeat.
    const head = write(this.#subject, this.version, new Uint8Array());
    new DataView(head.buffer).setUint32(head.length - COUNT_BYTES, this.count);
    return concat([head, this.entryBytes]);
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
  checkOptions(options, "createRevocationList", [...EDITING_OPTIONS, "curve"]);
  return withWorkspace(options, (workspace, given) => new RevocationList(workspace, given));
}
