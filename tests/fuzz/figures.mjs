/** A run's totals, and then how often each of its steps ended in each way. */
export function describeRun(name, { executions, seconds, steps }) {
  const lines = Object.keys(steps)
    .sort()
    .map((step) => {
      const counts = Object.entries(steps[step]).sort(([, a], [, b]) => b - a);
      return `  ${step}: ${counts.map(([outcome, count]) => `${outcome} ×${count}`).join(", ")}`;
    });
  return [`${name}: ${executions} executions in ${Math.round(seconds)} CPU seconds`, ...lines].join(
    "\n",
  );
}
