const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Lends a signal that the first Ctrl-C or SIGTERM aborts, with its name as the reason. A second one
 * ends the process.
 */
export async function untilInterrupted<Value>(
  use: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const stop = (received?: NodeJS.Signals) => {
    for (const name of SIGNALS) process.off(name, stop);
    controller.abort(received);
  };
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await use(controller.signal);
  } finally {
    stop();
  }
}
