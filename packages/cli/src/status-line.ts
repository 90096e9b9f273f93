import type { WriteStream } from "node:tty";

/** One line of a terminal, which is redrawn in place. */
export class StatusLine {
  readonly #terminal: WriteStream;
  #isShown = false;

  constructor(terminal: WriteStream) {
    this.#terminal = terminal;
  }

  get isShown(): boolean {
    return this.#isShown;
  }

  show(text: string): void {
    // A line that wrapped could not be erased.
    this.#terminal.write(`\r${text.slice(0, (this.#terminal.columns || 80) - 1)}`);
    this.#terminal.clearLine(1);
    this.#isShown = true;
  }

  /** Makes way for other output. */
  erase(): void {
    if (!this.#isShown) return;
    this.#terminal.write("\r");
    this.#terminal.clearLine(1);
    this.#isShown = false;
  }
}
