/** `verify --batch`: lines in, and their results out in the same order, in bounded memory. */

import { AnonattestError, type Verdict } from "@anonattest/sdk/epid";
import { EXIT_CODES } from "../failure.js";
import type { InputStream } from "../files/inputs.js";
import { type Line, linesOf } from "../files/lines.js";
import type { Adviser, Pool, Scheme, VerifierSettings } from "../schemes/scheme.js";
import { withNewlineHint } from "../signatures/hints.js";
import { showJson } from "../terminal/escaping.js";
import { canRedraw } from "../terminal/status-line.js";
import { Progress } from "./progress.js";
import { type BadLine, LINE_LIMIT, type LineRules, parseRequest, type Request } from "./request.js";

/** Reading runs no further ahead of printing than this, nor than the pool's `readAhead` lines. */
const BYTES_AHEAD = 64 * 1024 * 1024;

type Result = Omit<Verdict, "status" | "reason"> & {
  status: keyof typeof EXIT_CODES;
  reason: string;
};

/** What the flags say. The pool was made with these settings. */
export interface Job {
  readonly scheme: Scheme;
  readonly settings: VerifierSettings;
  readonly nonce: Uint8Array | undefined;
}

class Batch {
  readonly #pool: Pool;
  readonly #rules: LineRules;
  readonly #advise: Adviser;
  readonly #input: InputStream;
  readonly #authenticated: boolean;
  readonly #progress: Progress | undefined;
  readonly #stop = new AbortController();
  /** Settles once every line so far is printed. */
  #printed = Promise.resolve();
  #exitCode = 0;
  #isInputRead = false;
  /** Lines that were read, and that the exit code does not yet account for. */
  #openLines = 0;

  constructor(pool: Pool, input: InputStream, { scheme, settings, nonce }: Job) {
    this.#pool = pool;
    this.#rules = { scheme, nonce: settings.raw ? new Uint8Array(0) : nonce };
    this.#advise = scheme.createAdviser(settings);
    this.#input = input;
    this.#authenticated = settings.ca !== undefined;
    this.#progress = canRedraw() ? new Progress(process.stderr, input.size) : undefined;
  }

  async run(): Promise<number> {
    try {
      await this.#readAll();
    } catch (error) {
      // Stopping closes the input under its reader.
      if (!this.#stop.signal.aborted) throw error;
    } finally {
      await this.#printed.finally(() => this.#progress?.finish());
    }
    const isFinished = this.#isInputRead && this.#openLines === 0;
    return this.#exitCode || (isFinished ? 0 : EXIT_CODES.unfinished);
  }

  async #readAll(): Promise<void> {
    const pending: { printed: Promise<void>; size: number }[] = [];
    let bytesAhead = 0;
    for await (const line of linesOf(this.#input.chunks, LINE_LIMIT)) {
      if (this.#stop.signal.aborted) return;
      const request = parseRequest(line.bytes, this.#rules);
      if (!request) continue;
      const size = line.bytes?.length ?? 0;
      pending.push({ printed: this.#enqueue(line, request), size });
      bytesAhead += size;
      while (pending.length >= this.#pool.readAhead || bytesAhead > BYTES_AHEAD) {
        const oldest = pending.shift();
        await oldest?.printed;
        bytesAhead -= oldest?.size ?? 0;
      }
    }
    this.#isInputRead = !this.#stop.signal.aborted;
  }

  #enqueue({ number, position }: Line, request: Request): Promise<void> {
    const head = `{"line":${number},${request.id === undefined ? "" : `"id":${request.id},`}`;
    this.#openLines++;
    const result = this.#judge(request);
    // A failure is reported when its turn comes.
    result.catch(() => {});
    this.#printed = this.#printed.then(async () => {
      if (!this.#stop.signal.aborted) await this.#print(head, await result, position);
    });
    this.#printed.catch(() => this.#halt());
    return this.#printed;
  }

  async #judge(request: Request): Promise<Result> {
    if ("bad" in request) return this.#failure("malformed", request.bad);
    const { evidence } = request;
    const verify = (message: string | Uint8Array) =>
      this.#pool.verify({ ...evidence, message }, this.#stop.signal);
    try {
      const verdict = await this.#advise(await verify(evidence.message), evidence);
      if (verdict.reason !== "challenge-mismatch") return verdict;
      return await withNewlineHint(verdict, "message", evidence.message, verify);
    } catch (error) {
      if (!(error instanceof AnonattestError)) throw error;
      // The SDK refuses a nonce that is too long. Here that is the line's fault.
      return this.#failure(error.input === "nonce" ? "malformed" : error.code, error);
    }
  }

  #failure(status: Result["status"], { reason, explanation, hint }: BadLine): Result {
    return {
      status,
      reason,
      explanation,
      authenticated: this.#authenticated,
      checkedLists: {},
      hint,
    };
  }

  async #print(head: string, result: Result, position: number): Promise<void> {
    if (process.stdout.isTTY) this.#progress?.erase();
    const text = `${showJson(head + JSON.stringify(result).slice(1))}\n`;
    const error = await new Promise((resolve) => process.stdout.write(text, resolve));
    this.#exitCode ||= EXIT_CODES[result.status];
    this.#openLines--;
    this.#progress?.advance(position, result.status === "valid");
    if (error) this.#halt();
  }

  #halt(): void {
    this.#stop.abort();
    this.#input.close();
  }
}

/**
 * Returns the exit code of the first line that is not valid, and 0 only if every line was judged.
 * It ends when the reader leaves.
 */
export function verifyBatch(pool: Pool, input: InputStream, job: Job): Promise<number> {
  return new Batch(pool, input, job).run();
}
