import { type Context, check as checkForScheme } from "../check.js";

/** The shared `check`, with a misplaced file judged as ECC-DAA sees it. */
export function check(result: number, input?: string, bytes?: Uint8Array, context?: Context): void {
  checkForScheme(result, input, bytes, { ...context, scheme: "daa" });
}
