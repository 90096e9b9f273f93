/** The file behind --flash: a label, a version of four bytes (big-endian), then the storage. */

const LABEL = Buffer.from("anonattest flash");
export const FLASH_FILE_VERSION = 1;
export const FLASH_HEADER_BYTES = LABEL.length + 4;

export function flashHeader(): Uint8Array {
  const header = Buffer.concat([LABEL], FLASH_HEADER_BYTES);
  header.writeUint32BE(FLASH_FILE_VERSION, LABEL.length);
  return header;
}

/** Undefined if the file is of another kind. */
export function flashVersionOf(file: Uint8Array): number | undefined {
  if (file.length < FLASH_HEADER_BYTES || !LABEL.equals(file.subarray(0, LABEL.length))) {
    return undefined;
  }
  return new DataView(file.buffer, file.byteOffset).getUint32(LABEL.length);
}
