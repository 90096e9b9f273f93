const KIB = 1024;
const MIB = 1024 * KIB;

/** The most bytes that each input may have. Beyond, it is `malformed` with reason `too-large`. */
export const LIMITS = Object.freeze({
  message: 256 * MIB,
  basename: 1 * MIB,
  signature: 32 * MIB,
  privRl: 128 * MIB,
  sigRl: 16 * MIB,
  groupRl: 128 * MIB,
  verifierRl: 128 * MIB,
  /** Groups, certificates, keys, join requests and credentials. */
  other: 64 * KIB,
});

export function limitOf(input: string): number {
  return Object.hasOwn(LIMITS, input) ? LIMITS[input as keyof typeof LIMITS] : LIMITS.other;
}

/** Room for a C array with comments, in UTF-16. A million revoked keys then take about 400 MiB. */
const TEXT_BYTES_PER_BYTE = 16;
const LARGEST_TEXT = 512 * MIB;

/** The most bytes that the text form of an input may have, given the limit of the input itself. */
export function textLimitOf(limit: number): number {
  return Math.min(TEXT_BYTES_PER_BYTE * limit, LARGEST_TEXT);
}
