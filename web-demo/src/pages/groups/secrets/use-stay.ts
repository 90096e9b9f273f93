import { useEffect, useEffectEvent } from "react";

/** Undoes a move through the browser's history, such as Back, before the router hears of it. */
export function useStay(isStaying: boolean, onAttempt: () => void): void {
  const tell = useEffectEvent(onAttempt);
  useEffect(() => {
    if (!isStaying) return;
    const { state } = history;
    const { href } = location;
    function undo(event: PopStateEvent): void {
      event.stopImmediatePropagation();
      history.pushState(state, "", href);
      tell();
    }
    addEventListener("popstate", undo, { capture: true });
    return () => removeEventListener("popstate", undo, { capture: true });
  }, [isStaying]);
}
