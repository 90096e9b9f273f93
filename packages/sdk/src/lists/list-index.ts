import { check } from "../check.js";
import { type Address, NULL, Resident } from "../runtime/workspace.js";
import type { ListFile, Owner } from "./list-file.js";
import { putList, readList } from "./structs.js";

/** Finds an entry of a list without a scan. It is built when it is first needed. */
export class ListIndex<Core> {
  readonly #owner: Owner<Core>;
  readonly #list: ListFile<Core>;
  readonly #base: Uint8Array | undefined;
  #built: Resident | undefined;
  /** Until this is built: the last that was, of an earlier version. What they share is kept. */
  #earlier: ListIndex<Core> | undefined;

  /** `base` is that of a PrivRL's pseudonyms, and the same as for the index that this replaces. */
  constructor(
    owner: Owner<Core>,
    list: ListFile<Core>,
    base: Uint8Array | undefined,
    replaced: ListIndex<Core> | undefined,
  ) {
    this.#owner = owner;
    this.#list = list;
    this.#base = base;
    if (replaced) this.#earlier = replaced.#built ? replaced : replaced.#earlier;
  }

  /** What a call must name to `open` this. */
  resident(): Resident {
    this.#built ??= this.#build(this.#earlier);
    this.#earlier = undefined;
    return this.#built;
  }

  /** The core's view of the list, with the index in place of its entries. */
  open(): Address {
    return this.#list.putHeader(this.resident().address);
  }

  #build(earlier: ListIndex<Core> | undefined): Resident {
    const { workspace, listFormat } = this.#owner;
    const list = this.#list;
    return workspace.call([earlier?.resident()], (core) => {
      const functions = listFormat.functionsOf(core);
      const size = functions.indexSize(list.count);
      const index = workspace.reserve(size);
      const scratchSize = functions.scratchSize();
      const result = functions.buildIndex(
        index,
        size,
        list.putWhole(core),
        earlier ? earlier.#putWithEntries(core) : NULL,
        workspace.put(this.#base),
        workspace.reserve(scratchSize),
        scratchSize,
      );
      check(result, list.input);
      return new Resident(workspace.take(index, size));
    });
  }

  #putWithEntries(core: Core): Address {
    const { workspace } = this.#owner;
    const view = readList(workspace, this.#list.putWhole(core));
    return putList(workspace, view, this.resident().address);
  }
}
