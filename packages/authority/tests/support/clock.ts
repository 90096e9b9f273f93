import { onTestFinished, vi } from "vitest";

/** Moves `Date.now` on, until the end of the test. Timers are untouched. */
export function skipSeconds(seconds) {
  const now = Date.now.getMockImplementation?.() ?? Date.now;
  const spy = vi.spyOn(Date, "now").mockImplementation(() => now() + 1000 * seconds);
  onTestFinished(() => spy.mockRestore());
}

export function stopClock() {
  const spy = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  onTestFinished(() => spy.mockRestore());
}
