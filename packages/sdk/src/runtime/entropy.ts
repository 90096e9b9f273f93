import { AnonattestError } from "../errors.js";

/** Fills at least 16 bytes from the runtime's secure generator, or throws: there is no fallback. */
export function fillRandom(bytes: Uint8Array): Uint8Array {
  bytes.fill(0);
  try {
    globalThis.crypto.getRandomValues(bytes as Uint8Array<ArrayBuffer>);
  } catch (cause) {
    throw new AnonattestError("entropy", { cause });
  }
  const first = bytes[0] ?? 0;
  if (bytes.reduce((spread, byte) => spread | (byte ^ first), 0) === 0) {
    throw new AnonattestError("entropy");
  }
  return bytes;
}
