import { AnonattestError } from "../errors.js";
import { type Bytes, checkOptions, toFlag } from "../inputs.js";
import { EntryTable } from "./entry-table.js";

const MAX_VERSION = 0xffff_ffff;

export interface StartOptions {
  /** The list to continue from. Leave the property out to begin an empty one, at version 0. */
  file?: Bytes;
  /**
   * For a `file` that you wrote, or have loaded before: on BLS12-381 its points are then not
   * validated again. Its signature and its group are still checked.
   */
  trustEntries?: boolean | undefined;
}

/** @internal Those of `createRevocationList` that both schemes have. */
export const EDITING_OPTIONS = ["kind", "group", "ca", "basename", "file", "trustEntries"];

/** @internal */
export const trustOf = ({ trustEntries }: StartOptions) =>
  toFlag(trustEntries, "trustEntries") ? "all" : undefined;

/** @internal What a scheme knows of one list's entries. */
export interface EntryRules {
  /** Such as "privRl". */
  readonly kind: string;
  readonly entrySize: number;
  /** The names under which `add` and `remove` take something. */
  readonly fields: readonly string[];
  /** The bytes may be the caller's own. */
  entryOf(field: string, value: unknown): Uint8Array;
  /** Throws unless `added` are sound entries, and a list of `count` is within its limit. */
  checkAddition(added: Uint8Array, count: number): void;
}

/** A list being edited. Every change raises its version, and a refused change does nothing. */
export abstract class EditableList<Revocation extends object> {
  readonly #rules: EntryRules;
  #table: EntryTable;
  #version: number;

  /** @internal */
  constructor(rules: EntryRules, start?: { version: number; entries: Uint8Array }) {
    this.#rules = rules;
    this.#table = new EntryTable(rules.entrySize, start?.entries);
    this.#version = start?.version ?? 0;
  }

  get version(): number {
    return this.#version;
  }

  get count(): number {
    return this.#table.count;
  }

  /** Returns how many entries were new. A signature is not verified: do that first. */
  add(revocations: Revocation | readonly Revocation[]): number {
    const table = this.#table.with(this.#entriesOf(revocations));
    const added = table.count - this.count;
    this.#rules.checkAddition(table.range(this.count, table.count), table.count);
    if (added > 0) this.#advanceTo(table);
    return added;
  }

  /** Returns how many entries were removed. */
  remove(revocations: Revocation | readonly Revocation[]): number {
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

  /** @internal The entries end to end, and not a copy. */
  protected get entryBytes(): Uint8Array {
    return this.#table.bytes;
  }

  #entriesOf(revocations: object | readonly object[]): Uint8Array[] {
    const { kind, fields, entryOf } = this.#rules;
    return [revocations].flat().map((revocation) => {
      checkOptions(revocation, `a ${kind}`, fields);
      const [field, another] = Object.entries(revocation);
      if (field && !another) return entryOf(...field);
      throw new TypeError(`a ${kind} takes one of ${fields.join(", ")} at a time`);
    });
  }

  #advanceTo(table: EntryTable): void {
    this.setVersion(this.#version + 1);
    this.#table = table;
  }
}
