import type { WriteStream } from "node:tty";

const BAR_CELLS = 24;
const REDRAW_MILLISECONDS = 100;

/** One line on a terminal. It has a bar if the size of the input is known, and counts in any case. */
export class Progress {
  readonly #terminal: WriteStream;
  readonly #inputSize: number | undefined;
  readonly #start = performance.now();
  #drawnAt = Number.NEGATIVE_INFINITY;
  #isShown = false;
  #results = 0;
  #failures = 0;

  constructor(terminal: WriteStream, inputSize: number | undefined) {
    this.#terminal = terminal;
    this.#inputSize = inputSize;
  }

  /** Counts a result, whose line ended `position` bytes into the input. */
  advance(position: number, isValid: boolean): void {
    this.#results++;
    if (!isValid) this.#failures++;
    const now = performance.now();
    if (this.#isShown && now - this.#drawnAt < REDRAW_MILLISECONDS) return;
    const rate = Math.round((1000 * this.#results) / (now - this.#start));
    const text = `${this.#bar(position)}${this.#counts()}, ${rate}/s`;
    // A line that wrapped could not be erased.
    this.#terminal.write(`\r${text.slice(0, (this.#terminal.columns || 80) - 1)}`);
    this.#terminal.clearLine(1);
    this.#drawnAt = now;
    this.#isShown = true;
  }

  /** Makes way for other output. */
  erase(): void {
    if (!this.#isShown) return;
    this.#terminal.write("\r");
    this.#terminal.clearLine(1);
    this.#isShown = false;
  }

  finish(): void {
    this.erase();
    this.#terminal.write(`${this.#counts()}\n`);
  }

  #counts(): string {
    return `${this.#results} checked, ${this.#failures} not valid`;
  }

  #bar(position: number): string {
    if (!this.#inputSize) return "";
    const share = Math.min(position / this.#inputSize, 1);
    const cells = "#".repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, "-");
    return `[${cells}] ${Math.floor(100 * share)}% `;
  }
}
