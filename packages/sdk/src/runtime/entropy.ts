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

/** 48 bits of the last draw: too few to rebuild it, and enough never to match by chance. */
let lastFingerprint = -1;

/** For what rests on the generator alone: also throws if it repeats its last such draw. */
export function fillUnrepeated(bytes: Uint8Array): Uint8Array {
  const fingerprint = fillRandom(bytes).reduce((sum, byte) => (sum * 31 + byte) % 2 ** 48, 0);
  if (fingerprint === lastFingerprint) throw new AnonattestError("entropy");
  lastFingerprint = fingerprint;
  return bytes;
}
