import { LIST_KINDS, LIST_NAMES } from "../constants/shared.js";
import { type Address, NULL, type Resident } from "../runtime/workspace.js";
import type { ListKind, ListVersions, Verdict } from "../verdict.js";
import { type ListFile, nextList, type Owner } from "./list-file.js";
import { ListIndex } from "./list-index.js";

interface Held<Core> {
  readonly file: ListFile<Core>;
  readonly index: ListIndex<Core> | undefined;
}

type HeldLists<Core> = { [Kind in ListKind]?: Held<Core> | undefined };

interface Terms<Core> {
  /** The point of which the keys in use are multiples, if that is fixed, as under a basename. */
  readonly base?: Uint8Array | undefined;
  /** Throws unless a new VerifierRL suits that base. */
  readonly checkBase?: (verifierRl: ListFile<Core>) => void;
  /** Holds the GroupRL in place of this. */
  readonly shared?: ListsInForce<Core> | undefined;
}

const residentOf = <Core>(held: Held<Core> | undefined) => held?.index?.resident() ?? held?.file;

/**
 * The lists that a verifier or an issuer consults. Indexes are built from the first use on, so
 * what only checks files, as the calling thread of a pool does, never pays for one.
 */
export class ListsInForce<Core> {
  readonly #owner: Owner<Core>;
  readonly #terms: Terms<Core>;
  #held: HeldLists<Core> = {};
  #isInService = false;

  constructor(owner: Owner<Core>, terms: Terms<Core> = {}) {
    this.#owner = owner;
    this.#terms = terms;
  }

  get versions(): ListVersions {
    const versions: ListVersions = {};
    for (const kind of LIST_NAMES) {
      const held = this.#heldOf(kind);
      if (held) versions[kind] = held.file.version;
    }
    return versions;
  }

  has(kind: ListKind): boolean {
    return this.#heldOf(kind) !== undefined;
  }

  /** Replaces the lists that are given, all or none. */
  update(files: { readonly [Kind in ListKind]?: unknown }): void {
    const next: HeldLists<Core> = {};
    for (const kind of LIST_NAMES) next[kind] = this.#nextOf(kind, files[kind]);
    if (next.verifierRl && next.verifierRl !== this.#held.verifierRl) {
      this.#terms.checkBase?.(next.verifierRl.file);
    }
    // In service, indexes are built now: no verification waits for them, or fails for want of memory.
    if (this.#isInService) for (const kind of LIST_NAMES) residentOf(next[kind]);
    this.#held = next;
  }

  /** Puts the lists in service, and gives what a call must name to `open` them. */
  use(): (Resident | undefined)[] {
    this.#isInService = true;
    return LIST_NAMES.map((kind) => residentOf(this.#heldOf(kind)));
  }

  /** The core's view of a list, or NULL if there is none. */
  open(kind: ListKind, core: Core): Address {
    const held = this.#heldOf(kind);
    return held?.index?.open() ?? held?.file.open(core) ?? NULL;
  }

  /** Adds what the core reported of the lists to a verdict. */
  addReport(verdict: Verdict, report: { listsChecked: number; entry: number }): void {
    for (const kind of LIST_NAMES) {
      const file = this.#heldOf(kind)?.file;
      if (!file || !(report.listsChecked & (1 << LIST_KINDS[kind]))) continue;
      verdict.checkedLists[kind] = file.version;
      if (file.isBare) verdict.bareLists = [...(verdict.bareLists ?? []), kind];
    }
    if (verdict.status.startsWith("revoked-")) verdict.entry = report.entry;
  }

  #heldOf(kind: ListKind): Held<Core> | undefined {
    const { shared } = this.#terms;
    return shared && kind === "groupRl" ? shared.#held.groupRl : this.#held[kind];
  }

  #nextOf(kind: ListKind, given: unknown): Held<Core> | undefined {
    const current = this.#held[kind];
    const file = nextList(this.#owner, kind, given, current?.file);
    if (!file || file === current?.file) return current;
    const { base } = this.#terms;
    // Without a fixed base, revoked keys have no fixed pseudonyms to look up.
    const isIndexed = kind === "groupRl" || (kind !== "sigRl" && base !== undefined);
    const index = isIndexed ? new ListIndex(this.#owner, file, base, current?.index) : undefined;
    return { file, index };
  }
}
