/** The frames on a link, in a form that is safe to show. */

import type { Link } from "../link.js";
import type { FieldName } from "./body.js";
import { concat, digitsOf, integer, Reader } from "./bytes.js";
import {
  ANSWERS,
  COMMANDS,
  FIELD_BYTES,
  FIELD_HEADER_BYTES,
  FIELDS,
  FRAME_CHECKSUM_BYTES,
  nameOf,
  OK,
  PART_HEADER_BYTES,
} from "./constants.js";
import { codeOf, type DeviceErrorCode } from "./errors.js";
import { crc32, type Frame, FrameDecoder } from "./frames.js";

export interface TracedFrame {
  from: "host" | "device";
  /** Its type, as the protocol names it, such as "daa-sign" or "result". Or "unknown" or "damaged". */
  name: string;
  /** Its contents without escapes, with "xx" for each hidden byte. A damaged frame has none. */
  hex: string;
  /** Of a request: where this part lies in the body, and the fields whose values begin in it. */
  part?: { offset: number; total: number; fields: string[] };
  /** Of a result or a line error. */
  code?: "ok" | DeviceErrorCode;
}

/** A join's nonce may be an enrolment token. */
const SECRET_FIELDS: readonly (FieldName | undefined)[] = [
  "seed",
  "key",
  "precomputation",
  "credential",
  "blinding",
  "nonce",
  undefined,
];
const CODE_BYTES = 2;

const spelled = (name = "unknown") => name.replace(/[A-Z]/g, (first) => `-${first.toLowerCase()}`);

/** A checksum tells something of the bytes that it covers, so it is hidden with them. */
function hexOf({ version, type, sequence, payload }: Frame, isHidden: (at: number) => boolean) {
  const header = concat([Uint8Array.of(version, type), integer(sequence, 2)]);
  const shown = Array.from(payload, (byte, at) => (isHidden(at) ? "xx" : digitsOf(byte)));
  const checksum = shown.includes("xx")
    ? Array(FRAME_CHECKSUM_BYTES).fill("xx")
    : Array.from(integer(crc32(concat([header, payload])), FRAME_CHECKSUM_BYTES), digitsOf);
  return [...Array.from(header, digitsOf), ...shown, ...checksum].join("");
}

/** Where the fields of a body lie, learnt from its parts. It keeps no value. */
class BodyMap {
  readonly fields: { name: FieldName | undefined; start: number; end: number }[] = [];
  readonly #header: number[] = [];
  #known = 0;

  /** A part may be a copy of an earlier one. */
  learn(offset: number, part: Uint8Array): void {
    if (offset > this.#known) return;
    for (const byte of part.subarray(this.#known - offset)) {
      const isInValue = this.#known++ < (this.fields.at(-1)?.end ?? 0);
      if (isInValue || this.#header.push(byte) < FIELD_HEADER_BYTES) continue;
      const header = new Reader(Uint8Array.from(this.#header.splice(0)));
      const name = nameOf(FIELDS, header.integer(1));
      this.fields.push({ name, start: this.#known, end: this.#known + header.integer(4) });
    }
  }

  mayBeSecret(at: number): boolean {
    const field = this.fields.find(({ start, end }) => at >= start && at < end);
    return at >= this.#known || (field !== undefined && SECRET_FIELDS.includes(field.name));
  }
}

class Tracer {
  #body = new BodyMap();
  /** The sequence numbers whose reply begins with a join's nonce. */
  readonly #joins = new Set<number>();

  host(frame: Frame): Omit<TracedFrame, "from"> {
    const name = spelled(nameOf(COMMANDS, frame.type));
    if (frame.payload.length < PART_HEADER_BYTES) return { name, hex: hexOf(frame, () => true) };
    if (frame.type === COMMANDS.joinRequest) this.#joins.add(frame.sequence);
    const reader = new Reader(frame.payload);
    const [total, offset] = [reader.integer(4), reader.integer(4)];
    const part = frame.payload.subarray(PART_HEADER_BYTES);
    if (offset === 0) this.#body = new BodyMap();
    this.#body.learn(offset, part);
    const fields = this.#body.fields
      .filter(({ start }) => start > offset && start <= offset + part.length)
      .map((field) => spelled(field.name));
    const isHidden = (at: number) =>
      at >= PART_HEADER_BYTES && this.#body.mayBeSecret(offset + at - PART_HEADER_BYTES);
    return { name, hex: hexOf(frame, isHidden), part: { offset, total, fields } };
  }

  device(frame: Frame): Omit<TracedFrame, "from"> {
    const type = nameOf(ANSWERS, frame.type);
    const secretBytes = this.#joins.has(frame.sequence) ? FIELD_BYTES.nonce : 0;
    // An unknown type may be an echo of the host's frame.
    const isHidden = (at: number) => !type || (at >= CODE_BYTES && at < CODE_BYTES + secretBytes);
    const traced = { name: spelled(type), hex: hexOf(frame, isHidden) };
    const hasCode = type === "result" || type === "lineError";
    if (!hasCode || frame.payload.length < CODE_BYTES) return traced;
    const code = new Reader(frame.payload).integer(CODE_BYTES);
    return { ...traced, code: code === OK ? "ok" : codeOf(code) };
  }
}

/**
 * The same link, which tells `onFrame` of each frame and waits for it before passing the frame on.
 * Seeds, keys, credentials, blindings and a join's nonce are hidden.
 *
 * @example
 * const device = new Device(traceLink(link, ({ from, name, hex }) => console.log(from, name, hex)));
 */
export function traceLink(link: Link, onFrame: (frame: TracedFrame) => unknown): Link {
  const tracer = new Tracer();
  const decoders = { host: new FrameDecoder(), device: new FrameDecoder() };

  async function trace(from: TracedFrame["from"], bytes: Uint8Array): Promise<Uint8Array> {
    for (const frame of decoders[from].push(bytes)) {
      const traced = frame === "damaged" ? { name: frame, hex: "" } : tracer[from](frame);
      if (frame !== "damaged") frame.payload.fill(0);
      await onFrame({ from, ...traced });
    }
    return bytes;
  }

  return {
    send: async (bytes) => link.send(await trace("host", bytes)),
    receive: async (patienceMs) => trace("device", await link.receive(patienceMs)),
    close: () => link.close(),
  };
}
