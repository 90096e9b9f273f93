import type { Verdict } from "../../verdict.js";
import type { SchemeVerifier, Task } from "./types.js";

/** As one batch, where the scheme has batches. */
export function verifyTasks(verifier: SchemeVerifier, tasks: readonly Task[]): Verdict[] {
  return (
    verifier.verifyBatch?.(tasks) ??
    tasks.map(({ signature, message }) => verifier.verify(signature, message))
  );
}
