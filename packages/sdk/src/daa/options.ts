import { AnonattestError } from "../errors.js";
import { checkOptions as checkNames } from "../inputs.js";

const EPID_LISTS = ["sigRl", "groupRl"];

/** Throws if this is the name of a list that only EPID has. */
export function refuseEpidList(name: unknown): void {
  if (!EPID_LISTS.includes(name as string)) return;
  throw new AnonattestError("list-unsupported", { input: name as string });
}

/**
 * The shared `checkOptions`, which here also says why EPID's other lists are refused. They may be
 * named as `undefined`, so that one object of options can serve either scheme.
 */
export function checkOptions(options: unknown, caller: string, known: readonly string[]): void {
  for (const name of EPID_LISTS) if (Object(options)[name] !== undefined) refuseEpidList(name);
  checkNames(options, caller, known, EPID_LISTS);
}
