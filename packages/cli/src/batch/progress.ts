import type { WriteStream } from "node:tty";
import { progressBar, StatusLine } from "../terminal/status-line.js";

const REDRAW_MILLISECONDS = 100;

/** One line on a terminal. It has a bar if the size of the input is known, and counts in any case. */
export class Progress {
  readonly #terminal: WriteStream;
  readonly #line: StatusLine;
  readonly #inputSize: number | undefined;
  readonly #start = performance.now();
  #drawnAt = Number.NEGATIVE_INFINITY;
  #results = 0;
  #failures = 0;

  constructor(terminal: WriteStream, inputSize: number | undefined) {
    this.#terminal = terminal;
    this.#line = new StatusLine(terminal);
    this.#inputSize = inputSize;
  }

  /** Counts a result, whose line ended `position` bytes into the input. */
  advance(position: number, isValid: boolean): void {
    this.#results++;
    if (!isValid) this.#failures++;
    const now = performance.now();
    if (this.#line.isShown && now - this.#drawnAt < REDRAW_MILLISECONDS) return;
    const rate = Math.round((1000 * this.#results) / (now - this.#start));
    this.#line.show(`${this.#bar(position)}${this.#counts()}, ${rate}/s`);
    this.#drawnAt = now;
  }

  /** Makes way for other output. */
  erase(): void {
    this.#line.erase();
  }

  finish(): void {
    this.erase();
    this.#terminal.write(`${this.#counts()}\n`);
  }

  #counts(): string {
    return `${this.#results} checked, ${this.#failures} not valid`;
  }

  #bar(position: number): string {
    return this.#inputSize ? `${progressBar(Math.min(position / this.#inputSize, 1))} ` : "";
  }
}
