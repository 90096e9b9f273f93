/** What a file may be, and how much says so. */

import type { FileKind, FileScheme } from "./kinds.js";

const WORD_BYTES = 4;

/** From the weakest: a hint, such as a header on a file of the wrong size; a size; a stated size. */
export const Evidence = { none: 0, hint: 1, size: 2, structure: 3 } as const;

export interface Match {
  readonly kind: FileKind;
  readonly scheme: FileScheme;
  readonly evidence: number;
  /** Present for the kinds that a CA may sign. */
  readonly signed?: boolean;
  /** Set where so many sizes fit that the file is this only if nothing else is expected. */
  readonly isVague?: boolean;
  /** Where the header says more than the kind does. */
  readonly described?: { readonly name: string; readonly purpose: string };
  /** In a request or bulk file: the group, key or signature of each record. */
  readonly records?: Records;
}

export interface Records {
  readonly count: number;
  at(index: number): Uint8Array;
}

/** NaN beyond the end, so that any size computed from it fits nothing. */
export function wordAt(bytes: Uint8Array, offset: number): number {
  let word = 0;
  for (let i = offset; i < offset + WORD_BYTES; i++) word = word * 256 + (bytes[i] ?? Number.NaN);
  return word;
}
