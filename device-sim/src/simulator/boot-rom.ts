/** What stands in for the boot ROM, which is not simulated. */

import { badInput, hex } from "./errors.js";
import { BOOT_STAGE_BYTES, STORAGE_OFFSET } from "./pico.js";

const CHECKED_BYTES = BOOT_STAGE_BYTES - 4;
const POLYNOMIAL = 0x04c1_1db7;

/** CRC-32/MPEG-2. */
export function bootChecksum(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ ((crc >> 31) & POLYNOMIAL);
  }
  return crc >>> 0;
}

/** Throws unless the ROM would start this image, and it leaves the storage free. */
export function checkImage(image: Uint8Array): void {
  if (image.length < BOOT_STAGE_BYTES || image.length > STORAGE_OFFSET) {
    const limits = `${BOOT_STAGE_BYTES} to ${STORAGE_OFFSET}`;
    throw badInput(`the image has ${image.length} bytes, but a Pico image has ${limits}`);
  }
  const stated = new DataView(image.buffer, image.byteOffset).getUint32(CHECKED_BYTES, true);
  const actual = bootChecksum(image.subarray(0, CHECKED_BYTES));
  if (stated !== actual) {
    throw badInput(
      `the boot stage states the checksum ${hex(stated)}, but has ${hex(actual)}: ` +
        "give the .bin file of a Pico build, not its ELF or UF2",
    );
  }
}
