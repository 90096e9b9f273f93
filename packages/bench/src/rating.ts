import type { Measured, Operation } from "./report.js";

export type Rating = "real-time" | "interactive" | "background";

/** The longest time that earns each rating. Anything slower is for the background. */
export const RATING_LIMITS_MS = { "real-time": 10, interactive: 250 } as const;

/** Nobody waits for one entry of a list, so its rating is that of this many. */
export const RATED_ENTRIES = 1000;

/** How many times its own time an operation is rated by. */
export const ratedCount = ({ listLength }: Operation) => (listLength ? RATED_ENTRIES : 1);

export function ratingOf(result: Measured): Rating {
  const milliseconds = result.medianMs * ratedCount(result);
  if (milliseconds <= RATING_LIMITS_MS["real-time"]) return "real-time";
  return milliseconds <= RATING_LIMITS_MS.interactive ? "interactive" : "background";
}
