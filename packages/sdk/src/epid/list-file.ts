import { AnonattestError, check } from "../errors.js";
import { toBytes } from "../inputs.js";
import { limitOf } from "../limits.js";
import { reasonOf } from "../results.js";
import { type Address, NULL, Resident } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";
import { GID_BYTES, LIST_KINDS, POINT_BYTES } from "./constants.js";
import type { Core, EpidWorkspace } from "./core.js";
import type { Group } from "./group.js";
import { putList, putVerifier, readList, reserveList, reserveScratch } from "./structs.js";

/** What a list must be signed by and belong to. An absent part is not checked. */
export interface Owner {
  readonly workspace: EpidWorkspace;
  readonly ca?: Uint8Array | undefined;
  readonly id?: Uint8Array | undefined;
}

/** Our own copy of a list file that the core has accepted. */
export class ListFile extends Resident {
  readonly version: number;
  readonly count: number;
  readonly #workspace: EpidWorkspace;
  readonly #kind: number;
  readonly #input: string;
  readonly #gid: Uint8Array | undefined;
  readonly #base: Uint8Array | undefined;
  #index: Resident | undefined;
  /** Set from `wantIndex` until the index is built. */
  #wanted: { base: Uint8Array | undefined; indexed: ListFile | undefined } | undefined;

  constructor({ workspace, ca, id }: Owner, kind: ListKind, file: unknown, input: string = kind) {
    super(toBytes(file, input, limitOf(kind)).slice());
    this.#workspace = workspace;
    this.#kind = LIST_KINDS[kind];
    this.#input = input;
    const header = workspace.call([], (core) => {
      const list = reserveList(workspace);
      const signer = kind === "verifierRl" ? NULL : workspace.putSpan(ca);
      const owner = kind === "groupRl" ? NULL : workspace.put(id);
      const span = workspace.putSpan(this.bytes);
      const result = core.anonattest_epid_list_open(list, this.#kind, span, signer, owner);
      check(result, input, this.bytes, { kind, ca });
      const { version, count, gid, base } = readList(workspace, list);
      const take = (at: Address, size: number) =>
        at === NULL ? undefined : workspace.take(at, size);
      return { version, count, gid: take(gid, GID_BYTES), base: take(base, POINT_BYTES) };
    });
    this.version = header.version;
    this.count = header.count;
    this.#gid = header.gid;
    this.#base = header.base;
  }

  /** What a call must name to `open` the list: its index, built now if wanted, or else itself. */
  resident(): Resident {
    if (this.#wanted) this.#index = this.#buildIndex(this.#wanted.base, this.#wanted.indexed);
    this.#wanted = undefined;
    return this.#index ?? this;
  }

  /** An `anonattest_epid_list`. With an index, it has no entries. */
  open(core: Core): Address {
    if (this.#index) return this.#putHeader(this.#index.address);
    return this.#view(core, this.#workspace.putWords(this.address, this.bytes.length));
  }

  /** Throws unless this list is newer than `current`, or the same. */
  checkReplaces(current: ListFile | undefined): void {
    if (!current) return;
    const result = this.#workspace.call([], (core) => {
      // Entries are compared only under one version.
      const put = (list: ListFile) =>
        this.version === current.version ? list.#putWhole(core) : list.#putHeader();
      return core.anonattest_epid_list_check_update(put(current), put(this));
    });
    if (reasonOf(result) === "list-older") {
      const explanation = `the list has version ${this.version}, but version ${current.version} is in force`;
      throw new AnonattestError("list-older", { input: this.#input, explanation });
    }
    check(result, this.#input);
  }

  /** For a VerifierRL: throws unless it was made for this base. */
  checkBase(group: Group, base: Uint8Array | undefined): void {
    const workspace = this.#workspace;
    workspace.call([group.prepared], (core) => {
      const verifier = putVerifier(workspace, {
        group: group.prepared.address,
        base: workspace.put(base),
        verifierRl: this.#putHeader(),
      });
      check(core.anonattest_epid_verifier_check(verifier), this.#input);
    });
  }

  /**
   * Asks for an index. `base` is that of a PrivRL's pseudonyms. What the list shares with its last
   * version that had an index is not computed again.
   */
  wantIndex(base: Uint8Array | undefined, previous: ListFile | undefined): void {
    this.#wanted = { base, indexed: previous?.lastIndexed() };
  }

  /** This list, or if its index is still to build, the last version that has one. */
  lastIndexed(): ListFile | undefined {
    return this.#wanted ? this.#wanted.indexed : this;
  }

  #buildIndex(base: Uint8Array | undefined, previous: ListFile | undefined): Resident {
    const workspace = this.#workspace;
    const previousIndex = previous?.resident();
    return workspace.call([previousIndex], (core) => {
      const size = core.anonattest_epid_index_size(this.count);
      const index = workspace.reserve(size);
      const scratch = reserveScratch(workspace, core);
      const result = core.anonattest_epid_index_build(
        index,
        size,
        this.#putWhole(core),
        previous
          ? putList(
              workspace,
              readList(workspace, previous.#putWhole(core)),
              previousIndex?.address,
            )
          : NULL,
        workspace.put(base),
        scratch.address,
        scratch.size,
      );
      check(result, this.#input);
      return new Resident(workspace.take(index, size));
    });
  }

  // These two copy the list in for one call, so that one that is refused leaves nothing behind.

  #putHeader(index = NULL): Address {
    const workspace = this.#workspace;
    const { version, count } = this;
    const [gid, base] = [workspace.put(this.#gid), workspace.put(this.#base)];
    return putList(
      workspace,
      { kind: this.#kind, version, count, gid, base, entries: NULL },
      index,
    );
  }

  #putWhole(core: Core): Address {
    return this.#view(core, this.#workspace.putSpan(this.bytes));
  }

  #view(core: Core, span: Address): Address {
    const list = reserveList(this.#workspace);
    check(core.anonattest_epid_list_open_unchecked(list, this.#kind, span), this.#input);
    return list;
  }
}

/** The list that `file` holds, if it may replace `current`. Without a file, `current` stays. */
export function nextList(
  owner: Owner,
  kind: ListKind,
  file: unknown,
  current?: ListFile,
): ListFile | undefined {
  if (file === undefined) return current;
  const list = new ListFile(owner, kind, file);
  list.checkReplaces(current);
  return list.version === current?.version ? current : list;
}
