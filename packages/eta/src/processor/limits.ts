import { EtaError } from "../errors.js";
import { wrongType } from "../inputs.js";

export const LIMITS = Object.freeze({
  /** The size of the program memory. */
  words: 4096,
  /** The cycle limit of a run, unless another is given. */
  defaultCycles: 1_000_000,
  /** The highest cycle limit. */
  maxCycles: 2 ** 32 - 1,
  /** The size of the register R. */
  rBits: 4096,
  /** The size of a source, as UTF-8. */
  sourceBytes: 2 ** 20,
  /** The depth of blocks and macro calls together, and that of an expression. */
  nesting: 200,
  /** The statements, rounds and terms that a source may expand to. */
  expansionSteps: 1_000_000,
});

/** @internal The value, if it is a whole number in this range. The module would wrap any other. */
export function checkInteger(value: unknown, input: string, least: number, most: number): number {
  if (typeof value !== "number") throw wrongType(input, "a number", value);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const hint = `give a whole number from ${least} to ${most}`;
  throw new EtaError("out-of-range", `${input}: it cannot be ${value}`, hint);
}

/** @internal */
export function checkWords(words: unknown): Uint16Array {
  const isList = Array.isArray(words) || words instanceof Uint16Array;
  if (!isList) throw wrongType("words", "an array of numbers or a Uint16Array", words);
  if (words.length > LIMITS.words) {
    const hint = `the processor holds ${LIMITS.words} words: use loops`;
    throw new EtaError("program-length", `the program is too long: ${words.length} words`, hint);
  }
  return Uint16Array.from(words, (word, i) => checkInteger(word, `words[${i}]`, 0, 0xffff));
}
