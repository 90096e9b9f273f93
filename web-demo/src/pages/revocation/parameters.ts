/** The page's state in the address. */

import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "react-router";
import { useDebounced } from "../../lib/use-debounced.js";

/** It is empty unless set. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  function set(value: string): void {
    const next = new URLSearchParams(parameters);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true });
  }
  return [parameters.get(name) ?? "", set];
}

/** A field's `text` follows each key, and the address follows it at each pause. */
export function useSearchText() {
  const [settled, settle] = useParameter("search");
  const [text, setText] = useState(settled);
  const paused = useDebounced(text);
  const onPause = useEffectEvent((value: string) => value !== settled && settle(value));
  const onNavigation = useEffectEvent((value: string) => value !== paused && setText(value));
  useEffect(() => void onPause(paused), [paused]);
  useEffect(() => void onNavigation(settled), [settled]);
  return { text, setText, settled };
}
