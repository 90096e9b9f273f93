import type { Progress } from "@anonattest/device-sim";
import { statusLine } from "../terminal/status-line.js";

const REDRAW_MILLISECONDS = 200;

function describe({ sent, total, received }: Progress): string {
  if (received > 0) return `, ${received} bytes received`;
  return sent < total ? `, ${Math.floor((100 * sent) / total)}% sent` : "";
}

/** Shows what the device is doing, if standard error is a terminal. */
export class Steps {
  #detail = "";

  readonly onProgress = (progress: Progress): void => {
    this.#detail = describe(progress);
  };

  async run<Value>(activity: string, action: () => Promise<Value>): Promise<Value> {
    const line = statusLine();
    if (!line) return action();
    const start = performance.now();
    const draw = () => {
      const seconds = Math.floor((performance.now() - start) / 1000);
      line.show(`${activity}: ${seconds} s${this.#detail}`);
    };
    this.#detail = "";
    draw();
    const timer = setInterval(draw, REDRAW_MILLISECONDS);
    try {
      return await action();
    } finally {
      clearInterval(timer);
      line.erase();
    }
  }
}
