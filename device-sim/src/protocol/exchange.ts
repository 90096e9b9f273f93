/** One part of a request, and the wait for its answer. */

import type { Link } from "../link.js";
import { concat, Reader } from "./bytes.js";
import { ANSWERS, CODES, PROTOCOL_VERSION } from "./constants.js";
import { DeviceError } from "./errors.js";
import { type Frame, FrameDecoder } from "./frames.js";

export interface Result {
  readonly code: number;
  readonly reply: Reader;
  /** Undefined if part of it was lost. */
  readonly output: Uint8Array | undefined;
  /** That of the copy which this answers. */
  readonly sequence: number;
}

/** After "damaged", the answer is probably lost. After "silent", the device has had all its time. */
export type Answer = Result | "more" | "damaged" | "silent";

/** How long a silence may last, in milliseconds. */
export interface Patience {
  /** Before the answer begins. */
  readonly work: number;
  /** Between the frames of an answer. Noise may also last this long. */
  readonly step: number;
  /** After damage. */
  readonly quiet: number;
}

/** Far above any signature that a device makes. It bounds a device that never stops. */
const MOST_BYTES_HEARD = 4 * 1024 * 1024;

interface Output {
  readonly pieces: Uint8Array[];
  size: number;
  hasGap: boolean;
}

export class Exchange {
  readonly #link: Link;
  readonly #onOutput: (size: number) => void;
  readonly #decoder = new FrameDecoder();
  /** By the sequence number of each copy sent. Their outputs are different signatures. */
  readonly #outputs = new Map<number, Output>();
  #hasBegun = false;
  #hasSeenStrays = false;
  #isSuspect = false;
  /** When the bytes began that have not yet led anywhere. */
  #noisySince: number | undefined;

  constructor(link: Link, onOutput: (size: number) => void = () => {}) {
    this.#link = link;
    this.#onOutput = onOutput;
  }

  /** Sends a copy of the part. An answer to an earlier copy still counts. */
  async attempt(frame: Uint8Array, sequence: number, patience: Patience): Promise<Answer> {
    this.#outputs.set(sequence, { pieces: [], size: 0, hasGap: false });
    this.#hasBegun = false;
    this.#hasSeenStrays = false;
    this.#trust();
    await this.#link.send(frame);
    for (let heard = 0; heard < MOST_BYTES_HEARD; ) {
      const bytes = await this.#link.receive(this.#silenceAllowed(patience));
      if (bytes.length === 0) return this.#isSuspect ? "damaged" : "silent";
      heard += bytes.length;
      for (const found of this.#decoder.push(bytes)) {
        const answer = this.#take(found);
        if (answer) return answer;
      }
      this.#isSuspect ||= !this.#decoder.isBetweenFrames;
      if (this.#isSuspect && this.#noiseMs() > patience.step) break;
    }
    return "damaged";
  }

  #silenceAllowed({ work, step, quiet }: Patience): number {
    if (this.#hasBegun) return step;
    return this.#isSuspect ? quiet : work;
  }

  #noiseMs(): number {
    this.#noisySince ??= performance.now();
    return performance.now() - this.#noisySince;
  }

  #trust(): void {
    this.#isSuspect = false;
    this.#noisySince = undefined;
  }

  #take(frame: Frame | "damaged"): Answer | undefined {
    // Damage, an echo or a late answer: the device may have missed this part.
    this.#isSuspect = true;
    if (frame === "damaged") return undefined;
    const { version, type, sequence } = frame;
    if (version !== PROTOCOL_VERSION) {
      const explanation = `the device speaks version ${version} of the protocol, not ${PROTOCOL_VERSION}`;
      throw new DeviceError("version", { explanation });
    }
    const payload = new Reader(frame.payload);
    if (type === ANSWERS.lineError) {
      // A sound frame gets this report at most once, and then its answer.
      if (payload.integer(2) !== CODES["stray-bytes"] || this.#hasSeenStrays) return undefined;
      this.#hasSeenStrays = true;
      this.#trust();
      return undefined;
    }

    const output = this.#outputs.get(sequence);
    if (!output) return undefined;
    if (type === ANSWERS.more) return "more";
    if (type === ANSWERS.output) this.#append(output, payload.integer(4), payload.bytes());
    if (type !== ANSWERS.result) return undefined;
    const whole = output.hasGap ? undefined : concat(output.pieces);
    return { code: payload.integer(2), reply: payload, output: whole, sequence };
  }

  #append(output: Output, offset: number, piece: Uint8Array): void {
    if (offset < output.size || piece.length === 0) return;
    this.#hasBegun = true;
    this.#trust();
    output.hasGap ||= offset > output.size;
    output.pieces.push(piece);
    output.size = offset + piece.length;
    this.#onOutput(output.size);
  }
}
