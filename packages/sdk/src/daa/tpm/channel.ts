/** Commands and replies over one transport: their frames, the time limit, and when to resend. */

import { AnonattestError } from "../../errors.js";
import { viewOf } from "../../inputs.js";
import { CC, type CommandName, HEADER_BYTES, RC, ST, SU } from "./constants.js";
import { isRefusal, replyError, TpmRefusal } from "./errors.js";
import { encode, type Field, Reader, sizeOf, u16, u32 } from "./marshal.js";
import { readHeader } from "./reply-buffer.js";
import type { TpmConnector, TpmTransport } from "./transport.js";
import { pause, within } from "./waiting.js";

export interface Command<Result> {
  readonly name: CommandName;
  readonly handles?: readonly number[];
  readonly sessions?: readonly Field[];
  readonly parameters?: Field;
  /** How many times the time limit it may take. */
  readonly patience?: number;
  /** For a command whose reply begins with a new handle. It is called before `read` can fail. */
  readonly onHandle?: (handle: number) => void;
  /** Takes what it needs of the reply's parameters. */
  readonly read: (parameters: Reader) => Result;
}

const LONGEST_PAUSE_MILLISECONDS = 500;

const tagOf = ({ sessions }: Command<unknown>) => (sessions ? ST.SESSIONS : ST.NO_SESSIONS);

function isBusy(error: unknown): boolean {
  return [RC.RETRY, RC.YIELDED, RC.TESTING].some((code) => isRefusal(error, code));
}

function encodeCommand(command: Command<unknown>): Uint8Array {
  const { name, handles = [], sessions, parameters = [] } = command;
  const body = [handles.map(u32), sessions ? [u32(sizeOf(sessions)), sessions] : [], parameters];
  return encode(u16(tagOf(command)), u32(HEADER_BYTES + sizeOf(body)), u32(CC[name]), body);
}

/** A transport of the caller's may throw anything. */
function asUnavailable(cause: unknown): AnonattestError {
  if (cause instanceof AnonattestError) return cause;
  const explanation = `the TPM's transport failed: ${Object(cause).message ?? cause}`;
  return new AnonattestError("tpm-unavailable", { explanation, cause });
}

export class Channel {
  readonly #transport: TpmTransport;
  readonly #seconds: number;
  /** Set while a reply is owed. If it never comes whole, a later one could pass for the next. */
  #isOutOfStep = false;

  static async open(connect: TpmConnector, seconds: number): Promise<Channel> {
    const opening = (async () => new Channel(await connect(), seconds))();
    try {
      return await within(seconds, "accept a connection", opening);
    } catch (cause) {
      opening.then((late) => late.close()).catch(() => {});
      throw asUnavailable(cause);
    }
  }

  private constructor(transport: TpmTransport, seconds: number) {
    if (typeof transport?.exchange !== "function" || typeof transport.close !== "function") {
      throw new TypeError("a transport must have the methods exchange and close");
    }
    this.#transport = transport;
    this.#seconds = seconds;
  }

  get isExclusive(): boolean {
    return this.#transport.isExclusive === true;
  }

  /** Starts the TPM if nobody has. */
  async run<Result>(command: Command<Result>): Promise<Result> {
    try {
      return await this.#runWhenFree(command);
    } catch (error) {
      if (!isRefusal(error, RC.INITIALIZE)) throw error;
    }
    await this.#runWhenFree({ name: "Startup", parameters: u16(SU.CLEAR), read() {} }).catch(
      (error) => {
        const wasStartedMeanwhile = isRefusal(error, RC.INITIALIZE);
        if (!wasStartedMeanwhile) throw error;
      },
    );
    return this.#runWhenFree(command);
  }

  /** Never rejects: nothing more can be done for a connection that does not close. */
  async close(): Promise<void> {
    this.#isOutOfStep = true;
    try {
      await within(this.#seconds, "close the connection", this.#transport.close());
    } catch {}
  }

  /** Resends to a busy TPM, with growing pauses, until they add up to the time limit. */
  async #runWhenFree<Result>(command: Command<Result>): Promise<Result> {
    for (let paused = 0; ; ) {
      try {
        return await this.#runOnce(command);
      } catch (error) {
        if (!isBusy(error) || paused >= 1000 * this.#seconds) throw error;
      }
      const milliseconds = Math.min(paused + 1, LONGEST_PAUSE_MILLISECONDS);
      await pause(milliseconds);
      paused += milliseconds;
    }
  }

  async #runOnce<Result>(command: Command<Result>): Promise<Result> {
    const reply = await this.#exchange(command);
    try {
      const reader = new Reader(reply);
      const { tag, size, responseCode } = readHeader(reader);
      if (size !== reply.length) throw replyError("does not have the size that its header says");
      this.#isOutOfStep = false;
      if (responseCode !== RC.SUCCESS) throw new TpmRefusal(command.name, responseCode);
      command.onHandle?.(reader.u32());
      if (tag !== tagOf(command)) throw replyError(`does not answer TPM2_${command.name}`);
      return command.read(command.sessions ? reader.part(reader.u32()) : reader);
    } finally {
      reply.fill(0);
    }
  }

  async #exchange(command: Command<unknown>): Promise<Uint8Array> {
    if (this.#isOutOfStep) throw new AnonattestError("tpm-unavailable");
    this.#isOutOfStep = true;
    const bytes = encodeCommand(command);
    const seconds = this.#seconds * (command.patience ?? 1);
    try {
      const reply = this.#transport.exchange(bytes);
      return viewOf(await within(seconds, `answer TPM2_${command.name}`, reply), "the reply");
    } catch (cause) {
      throw asUnavailable(cause);
    } finally {
      bytes.fill(0);
    }
  }
}
