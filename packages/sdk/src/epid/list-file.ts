import { AnonattestError, check } from "../errors.js";
import { toBytes } from "../inputs.js";
import { limitOf } from "../limits.js";
import { reasonOf } from "../results.js";
import { type Address, NULL, Resident } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";
import { LIST_KINDS } from "./constants.js";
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
  #index: Resident | undefined;
  /** Set from `wantIndex` until the index is built. */
  #wanted: { base: Uint8Array | undefined; indexed: ListFile | undefined } | undefined;

  constructor({ workspace, ca, id }: Owner, kind: ListKind, file: unknown, input: string = kind) {
    super(toBytes(file, input, limitOf(kind)).slice());
    this.#workspace = workspace;
    this.#kind = LIST_KINDS[kind];
    this.#input = input;
    // A list becomes resident only once it is in force, so refused ones leave nothing behind.
    const { version, count } = workspace.call([], (core) => {
      const list = reserveList(workspace);
      const signer = kind === "verifierRl" ? NULL : workspace.putSpan(ca);
      const gid = kind === "groupRl" ? NULL : workspace.put(id);
      const span = workspace.putSpan(this.bytes);
      check(
        core.anonattest_epid_list_open(list, this.#kind, span, signer, gid),
        input,
        this.bytes,
        { kind, ca },
      );
      return readList(workspace, list);
    });
    this.version = version;
    this.count = count;
  }

  /** What a call must name to use `openIndexed`. Builds the index if that is still to do. */
  residents(): (Resident | undefined)[] {
    if (this.#wanted) this.#index = this.#buildIndex(this.#wanted.base, this.#wanted.indexed);
    this.#wanted = undefined;
    return [this, this.#index];
  }

  /** An `anonattest_epid_list`, within a call that names this resident. */
  open(core: Core): Address {
    return this.#view(core, this.#workspace.putWords(this.address, this.bytes.length));
  }

  /** The same with its index, if it has one. */
  openIndexed(core: Core): Address {
    const list = readList(this.#workspace, this.open(core));
    return putList(this.#workspace, list, this.#index?.address);
  }

  /** Throws unless this list is newer than `current`, or the same. */
  checkReplaces(current: ListFile | undefined): void {
    if (!current) return;
    const workspace = this.#workspace;
    const result = workspace.call([current], (core) => {
      const next = this.#view(core, workspace.putSpan(this.bytes));
      return core.anonattest_epid_list_check_update(current.open(core), next);
    });
    if (reasonOf(result) === "list-older") {
      const explanation = `the list has version ${this.version}, but version ${current.version} is in force`;
      throw new AnonattestError("list-older", { input: this.#input, explanation });
    }
    check(result, this.#input);
  }

  /**
   * Asks for an index at first use. `base` is that of a PrivRL's pseudonyms. What the list shares
   * with its last version that had an index is not computed again.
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
    return workspace.call([this, ...(previous?.residents() ?? [])], (core) => {
      const size = core.anonattest_epid_index_size(this.count);
      const index = workspace.reserve(size);
      const scratch = reserveScratch(workspace, core);
      const result = core.anonattest_epid_index_build(
        index,
        size,
        this.open(core),
        previous?.openIndexed(core) ?? NULL,
        workspace.put(base),
        scratch.address,
        scratch.size,
      );
      check(result, this.#input);
      return new Resident(workspace.take(index, size));
    });
  }

  /** For a VerifierRL: throws unless it was made for this base. */
  checkBase(group: Group, base: Uint8Array | undefined): void {
    const workspace = this.#workspace;
    workspace.call([group.prepared, this], (core) => {
      const verifier = putVerifier(workspace, {
        group: group.prepared.address,
        base: workspace.put(base),
        verifierRl: this.open(core),
      });
      check(core.anonattest_epid_verifier_check(verifier), this.#input);
    });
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
