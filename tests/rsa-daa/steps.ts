/** Runs one numbered step of a protocol. The benchmark times it, and tests alter its result. */
export type Step = <Result>(number: string, work: () => Result) => Result;

export const runStep: Step = (_, work) => work();

/** A party has stopped the protocol. The message names the check that failed. */
export class Refusal extends Error {}

export function demand(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Refusal(fault);
}
