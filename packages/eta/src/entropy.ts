import { EtaError } from "./errors.js";

/** @internal At least 16 bytes from the runtime's secure generator. There is no fallback. */
export function randomBytes(length: number): Uint8Array {
  const failure = (cause: unknown) =>
    new EtaError(
      "entropy",
      "the runtime's random generator is missing or broken",
      "use a runtime in which crypto.getRandomValues works",
      { cause },
    );
  const bytes = new Uint8Array(length);
  try {
    globalThis.crypto.getRandomValues(bytes);
  } catch (cause) {
    throw failure(cause);
  }
  const differences = bytes.reduce((any, byte) => any | (byte ^ (bytes[0] ?? 0)), 0);
  if (differences === 0) throw failure("every byte is the same");
  return bytes;
}
