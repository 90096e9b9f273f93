import { useSyncExternalStore } from "react";
import { formatMoment, formatRelative } from "../lib/format.js";

const TICK_MILLISECONDS = 20_000;

function everyTick(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MILLISECONDS);
  return () => clearInterval(timer);
}

/** "5 min. ago", kept current, with the exact time as its tooltip. */
export function RelativeTime({ at }: { at: string | number }) {
  const text = useSyncExternalStore(everyTick, () => formatRelative(at, Date.now()));
  return (
    <time dateTime={new Date(at).toISOString()} title={formatMoment(at)}>
      {text}
    </time>
  );
}

/** In the user's time zone, with UTC as its tooltip. */
export function ExactTime({ at }: { at: string | number }) {
  const utc = new Date(at).toISOString();
  return (
    <time dateTime={utc} title={utc}>
      {formatMoment(at)}
    </time>
  );
}
