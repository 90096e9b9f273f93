/** Whole requests over a line that may lose or damage anything. Every command is safe to repeat. */

import type { Link } from "../link.js";
import { concat, integer, type Reader } from "./bytes.js";
import { CODES, COMMANDS, OK, PART_BYTES } from "./constants.js";
import { DeviceError, refusalOf } from "./errors.js";
import { type Answer, Exchange, type Patience, type Result } from "./exchange.js";
import { encodeFrame } from "./frames.js";

export interface Request<Value> {
  readonly command: number;
  readonly body: Uint8Array;
  /** How long the slowest board may compute after the last part. */
  readonly workMs: number;
  /** Undefined to have the request repeated, because part of its output is missing. */
  read(result: Result): Value | undefined;
}

/** The bytes of one request's body that were sent, and of its output that have come. */
export interface Progress {
  readonly sent: number;
  readonly total: number;
  readonly received: number;
}

export interface DeviceOptions {
  /** Multiplies every wait. The default, 1, suits a Cortex-M0 at 16 MHz. */
  patience?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

const QUIET_MS = 1000;
/** To erase flash for a part, or to make the proof for one entry of a SigRL. */
const STEP_MS = 30_000;
/** A device that starts, or finishes another host's command, hears nothing meanwhile. */
const GREETING_MS = 15_000;
const SHORTEST_GREETING_PAUSE_MS = 500;
const LONGEST_GREETING_PAUSE_MS = 4000;
const COPIES_OF_A_PART = 8;
const ATTEMPTS_AT_A_REQUEST = 6;
const LAST_SEQUENCE = 0xffff;

const partOf = (body: Uint8Array, offset: number) =>
  concat([integer(body.length, 4), integer(offset, 4), body.subarray(offset, offset + PART_BYTES)]);

/** It takes one call at a time. */
export class Session {
  readonly #link: Link;
  readonly #scale: number;
  readonly #onProgress: DeviceOptions["onProgress"];
  /** From a random start, so that a late answer to another host is not taken for ours. */
  #sequence = Math.floor(Math.random() * LAST_SEQUENCE);
  /** How long the device may still be busy with a copy or a request that was given up. */
  #busyMs = 0;

  constructor(link: Link, { patience = 1, onProgress }: DeviceOptions = {}) {
    if (!(Number.isFinite(patience) && patience > 0)) {
      throw new TypeError("patience must be a positive number");
    }
    this.#link = link;
    this.#scale = patience;
    this.#onProgress = onProgress;
  }

  /** The reply to `identify`. Only the latest copy's counts, so no other answer is on its way. */
  async greet(): Promise<Reader> {
    const part = partOf(new Uint8Array(0), 0);
    const limit = Math.max(GREETING_MS, this.#busyMs);
    this.#busyMs = GREETING_MS;
    let isDamaged = false;
    let pause = SHORTEST_GREETING_PAUSE_MS;
    for (let waited = 0; waited < limit; pause = Math.min(2 * pause, LONGEST_GREETING_PAUSE_MS)) {
      const sequence = this.#nextSequence();
      const frame = encodeFrame({ type: COMMANDS.identify, sequence, payload: part });
      const patience = this.#patience(pause, pause, pause);
      const answer = await new Exchange(this.#link).attempt(frame, sequence, patience);
      if (answer === "more") throw new DeviceError("bad-answer");
      if (typeof answer === "object") {
        this.#busyMs = 0;
        if (answer.code !== OK) throw refusalOf(answer.code);
        return answer.reply;
      }
      isDamaged ||= answer === "damaged";
      waited += pause;
    }
    if (!isDamaged) throw new DeviceError("no-answer");
    throw new DeviceError("no-answer", {
      explanation: "bytes arrive, but none of them is an answer",
      hint: "check that this is the device's port, that it runs this firmware, and its wiring",
    });
  }

  async request<Value>(request: Request<Value>): Promise<Value> {
    for (let attempt = 0; attempt < ATTEMPTS_AT_A_REQUEST; attempt++) {
      if (this.#busyMs > 0) await this.greet();
      const result = await this.#transfer(request);
      const value =
        result && result.code !== CODES["out-of-order"] ? request.read(result) : undefined;
      if (value !== undefined) return value;
    }
    throw new DeviceError("damaged-frame", {
      explanation: `the request or its answer was lost ${ATTEMPTS_AT_A_REQUEST} times`,
      hint: "check the cable and the device's power supply",
    });
  }

  /** Undefined if the request is lost. */
  async #transfer({ command, body, workMs }: Request<unknown>): Promise<Result | undefined> {
    const total = body.length;
    for (let offset = 0; ; offset += PART_BYTES) {
      const sent = Math.min(offset + PART_BYTES, total);
      const isLast = sent === total;
      const report = (received: number) => this.#onProgress?.({ sent, total, received });
      report(0);
      const exchange = new Exchange(this.#link, report);
      const answer = await this.#deliver(
        exchange,
        command,
        partOf(body, offset),
        isLast ? workMs : STEP_MS,
      );
      if (answer === "damaged" || answer === "silent") return undefined;
      const isInPlace = answer === "more" ? !isLast : isLast || answer.code !== OK;
      if (!isInPlace) throw new DeviceError("bad-answer");
      if (answer !== "more") return answer;
    }
  }

  /** Sends copies of a part until one is answered. Then it wipes them, as they may hold a key. */
  async #deliver(
    exchange: Exchange,
    type: number,
    payload: Uint8Array,
    workMs: number,
  ): Promise<Answer> {
    const frames: Uint8Array[] = [];
    const patience = this.#patience(workMs, STEP_MS, QUIET_MS);
    let answer: Answer = "damaged";
    this.#busyMs = workMs;
    try {
      while (answer === "damaged" && frames.length < COPIES_OF_A_PART) {
        const sequence = this.#nextSequence();
        const frame = encodeFrame({ type, sequence, payload });
        frames.push(frame);
        answer = await exchange.attempt(frame, sequence, patience);
      }
    } finally {
      for (const bytes of [payload, ...frames]) bytes.fill(0);
    }
    if (answer === "silent") this.#busyMs = GREETING_MS;
    if (typeof answer === "object" && answer.sequence === this.#sequence) this.#busyMs = 0;
    return answer;
  }

  #patience(work: number, step: number, quiet: number): Patience {
    return { work: work * this.#scale, step: step * this.#scale, quiet: quiet * this.#scale };
  }

  /** Never 0, which the device's reports on the line carry. */
  #nextSequence(): number {
    this.#sequence = (this.#sequence % LAST_SEQUENCE) + 1;
    return this.#sequence;
  }
}
