const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/**
 * Lends a signal that the first Ctrl-C or SIGTERM aborts, with its name as the reason. A second one
 * ends the process, but with `isPatient` only once `use` has ended.
 */
export async function untilInterrupted<Value>(
  use: (signal: AbortSignal) => Promise<Value>,
  { isPatient = false } = {},
): Promise<Value> {
  const controller = new AbortController();
  const release = () => {
    for (const name of SIGNALS) process.off(name, stop);
  };
  const stop = (received?: NodeJS.Signals) => {
    if (!isPatient) release();
    controller.abort(received);
  };
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await use(controller.signal);
  } finally {
    release();
    controller.abort();
  }
}
