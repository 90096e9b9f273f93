import type { Curve } from "../curves.js";
import type { Scheme } from "../files/kinds.js";
import type { Result, Span } from "../runtime/abi.js";
import type { Address } from "../runtime/workspace.js";
import type { ListKind } from "../verdict.js";

/** The functions that each scheme has for its lists, under its own prefix. */
export interface ListFunctions {
  open(list: Address, kind: number, file: Span, ca: Span, groupId: Address): Result;
  openAfter(
    list: Address,
    kind: number,
    file: Span,
    ca: Span,
    groupId: Address,
    earlier: Address,
  ): Result;
  openUnchecked(list: Address, kind: number, file: Span): Result;
  checkUpdate(current: Address, next: Address): Result;
  scratchSize(): number;
  indexSize(count: number): number;
  buildIndex(
    index: Address,
    size: number,
    list: Address,
    previous: Address,
    base: Address,
    scratch: Address,
    scratchSize: number,
  ): Result;
}

/** What sets one scheme's lists apart. */
export interface ListFormat<Core> {
  readonly scheme: Scheme;
  readonly groupIdBytes: number;
  readonly sizes: Record<Curve, { readonly POINT_BYTES: number }>;
  /** Whether a file that names no group is just entries, without a version. */
  readonly hasBareEntries: boolean;
  /** The kinds that a CA can sign. */
  readonly signedKinds: readonly ListKind[];
  functionsOf(core: Core): ListFunctions;
}
