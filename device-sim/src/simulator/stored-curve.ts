import { CURVES, type Curve } from "../curves.js";

/* From "Flash" in docs/device-protocol.md. */
const BANK_OFFSETS = [0, 4096];
const RECORD_BYTES = { fp256bn: 2992, "bls12-381": 3716 };
const FORMAT = 1;

/** "anat", the format and the size. A torn write cannot turn one curve's size into the other's. */
function startOfRecord(curve: Curve): number[] {
  const size = RECORD_BYTES[curve];
  return [...new TextEncoder().encode("anat"), 0, FORMAT, size >> 8, size & 0xff];
}

/** The curve of the firmware that wrote this storage. Undefined for a blank device's. */
export function curveOfFlash(flash: Uint8Array): Curve | undefined {
  return CURVES.find((curve) =>
    BANK_OFFSETS.some((bank) => startOfRecord(curve).every((byte, i) => flash[bank + i] === byte)),
  );
}
