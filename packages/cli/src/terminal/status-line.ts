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

export const canRedraw = () => process.stderr.isTTY && process.env.TERM !== "dumb";

/** On standard error, if that can show one. */
export const statusLine = () => (canRedraw() ? new StatusLine(process.stderr) : undefined);

const BAR_CELLS = 24;

/** Such as "[######------] 50%", for a share from 0 to 1. */
export function progressBar(share: number): string {
  const cells = "#".repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, "-");
  return `[${cells}] ${Math.floor(100 * share)}%`;
}
