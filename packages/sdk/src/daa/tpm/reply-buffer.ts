import { copyOf } from "../../secret.js";
import { HEADER_BYTES, MAX_REPLY_BYTES, ST } from "./constants.js";
import { replyError } from "./errors.js";
import { Reader } from "./marshal.js";

/** Reads a reply's header, and leaves `reader` after it. */
export function readHeader(reader: Reader) {
  const header = { tag: reader.u16(), size: reader.u32(), responseCode: reader.u32() };
  if (header.tag === ST.RSP_COMMAND) throw replyError("is that of a TPM 1.2");
  if (header.tag !== ST.NO_SESSIONS && header.tag !== ST.SESSIONS) {
    throw replyError("does not begin as a TPM 2.0's does");
  }
  if (header.size < HEADER_BYTES || header.size > MAX_REPLY_BYTES) {
    throw replyError(`claims ${header.size} bytes, not ${HEADER_BYTES} to ${MAX_REPLY_BYTES}`);
  }
  return header;
}

/** Gathers one reply from its pieces. The size in its header is all the framing that there is. */
export class ReplyBuffer {
  readonly #bytes = new Uint8Array(MAX_REPLY_BYTES);
  #filled = 0;

  /** Gives the reply once it is whole. It may hold a secret, so no other copy is left. */
  add(piece: Uint8Array): Uint8Array | undefined {
    this.#bytes.set(piece.subarray(0, MAX_REPLY_BYTES - this.#filled), this.#filled);
    this.#filled += piece.length;
    piece.fill(0);
    if (this.#filled < HEADER_BYTES) return undefined;
    const { size } = readHeader(new Reader(this.#bytes));
    if (this.#filled < size) return undefined;
    const reply = this.#filled === size ? copyOf(this.#bytes.subarray(0, size)) : undefined;
    this.#bytes.fill(0);
    if (!reply) throw replyError("is longer than its header says");
    return reply;
  }
}
