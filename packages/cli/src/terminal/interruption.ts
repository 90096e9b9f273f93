const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Under npm, a signal to the process group comes again: npm and scripts/start.mjs pass it on. */
const ECHO_MILLISECONDS = 1000;

/**
 * Lends a signal that the first Ctrl-C or SIGTERM aborts, with its name as the reason. A second one
 * ends the process, unless it may be an echo of the first.
 */
export async function untilInterrupted<Value>(
  use: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const release = () => {
    for (const name of SIGNALS) process.off(name, stop);
  };
  const stop = (received?: NodeJS.Signals) => {
    if (controller.signal.aborted) return;
    if (received && process.env.npm_lifecycle_event) setTimeout(release, ECHO_MILLISECONDS).unref();
    else release();
    controller.abort(received);
  };
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await use(controller.signal);
  } finally {
    stop();
  }
}
