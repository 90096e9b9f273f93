import { concat, integer, Reader } from "./bytes.js";
import {
  FRAME_CHECKSUM_BYTES,
  FRAME_HEADER_BYTES,
  LINE,
  PART_BYTES,
  PART_HEADER_BYTES,
  PROTOCOL_VERSION,
} from "./constants.js";

export interface Frame {
  readonly version: number;
  readonly type: number;
  readonly sequence: number;
  readonly payload: Uint8Array;
}

const LARGEST_CONTENTS = FRAME_HEADER_BYTES + PART_HEADER_BYTES + PART_BYTES + FRAME_CHECKSUM_BYTES;
const RESERVED: readonly number[] = [LINE.start, LINE.end, LINE.escape];
const CRC_POLYNOMIAL = 0xedb88320;

/** That of zlib. It uses no table, because a frame may hold a key. */
export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (CRC_POLYNOMIAL & -(crc & 1));
  }
  return ~crc >>> 0;
}

/** The result is the only copy of the payload that this leaves. */
export function encodeFrame({
  version = PROTOCOL_VERSION,
  type,
  sequence,
  payload,
}: Omit<Frame, "version"> & Partial<Frame>): Uint8Array {
  const checked = concat([Uint8Array.of(version, type), integer(sequence, 2), payload]);
  const frame = new Uint8Array(2 * (checked.length + FRAME_CHECKSUM_BYTES) + 2);
  let size = 0;
  frame[size++] = LINE.start;
  for (const piece of [checked, integer(crc32(checked), FRAME_CHECKSUM_BYTES)]) {
    for (const byte of piece) {
      const isReserved = RESERVED.includes(byte);
      if (isReserved) frame[size++] = LINE.escape;
      frame[size++] = isReserved ? byte ^ LINE.escapeFlip : byte;
    }
  }
  frame[size++] = LINE.end;
  checked.fill(0);
  return frame.subarray(0, size);
}

function parseContents(contents: Uint8Array): Frame | "damaged" {
  if (contents.length < FRAME_HEADER_BYTES + FRAME_CHECKSUM_BYTES) return "damaged";
  const reader = new Reader(contents);
  const frame = {
    version: reader.integer(1),
    type: reader.integer(1),
    sequence: reader.integer(2),
    payload: reader.bytes(contents.length - FRAME_HEADER_BYTES - FRAME_CHECKSUM_BYTES),
  };
  const isSound =
    reader.integer(FRAME_CHECKSUM_BYTES) === crc32(contents.subarray(0, -FRAME_CHECKSUM_BYTES));
  return isSound ? frame : "damaged";
}

/** Finds the frames in a stream, however it is cut into chunks. */
export class FrameDecoder {
  readonly #contents = new Uint8Array(LARGEST_CONTENTS);
  #size = 0;
  #state: "between" | "inside" | "escaped" | "lost" = "between";

  /** False while the latest bytes are part of a frame, or of none. */
  get isBetweenFrames(): boolean {
    return this.#state === "between";
  }

  /** Gives each sound frame, and "damaged" for each run of other bytes once it has ended. */
  push(bytes: Uint8Array): (Frame | "damaged")[] {
    const found: (Frame | "damaged")[] = [];
    for (const byte of bytes) {
      if (byte === LINE.start) {
        if (!this.isBetweenFrames) found.push("damaged");
        this.#state = "inside";
        this.#size = 0;
      } else if (byte === LINE.end) {
        const isWhole = this.#state === "inside";
        found.push(isWhole ? parseContents(this.#contents.subarray(0, this.#size)) : "damaged");
        this.#state = "between";
      } else {
        this.#take(byte);
      }
    }
    return found;
  }

  #take(byte: number): void {
    const isEscaped = this.#state === "escaped";
    const value = isEscaped ? byte ^ LINE.escapeFlip : byte;
    const isAllowed = isEscaped ? RESERVED.includes(value) : this.#state === "inside";
    if (!isAllowed || this.#size === LARGEST_CONTENTS) {
      this.#state = "lost";
    } else if (byte === LINE.escape) {
      this.#state = "escaped";
    } else {
      this.#contents[this.#size++] = value;
      this.#state = "inside";
    }
  }
}
