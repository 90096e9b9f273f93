import { unavailableError } from "./errors.js";

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Rejects unless `work` settles in time. `what` completes "the TPM did not". */
export async function within<T>(seconds: number, what: string, work: T | Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expiry = new Promise<never>((_, reject) => {
    const explanation = `the TPM did not ${what} within ${seconds} s`;
    const hint = "swtpm serves one program at a time: end the other; for a slow chip, wait longer";
    timer = setTimeout(() => reject(unavailableError(explanation, hint)), 1000 * seconds);
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
