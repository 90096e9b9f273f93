import type { Tone } from "../../../lib/vocabulary.js";
import type { Word } from "../model.js";

/** What the source and the listing show of the debugger. */
export interface Marks {
  /** None while the source has an error. */
  words: readonly Word[];
  /** Of the instruction that is next, or that has faulted. */
  address: number | undefined;
  tone: Tone;
  /** As in the debugger's view. */
  moves: number;
  /** The addresses with a breakpoint. */
  stops: ReadonlySet<number>;
  toggle(addresses: readonly number[]): void;
}
