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

/**
 * A field's `text` follows each key, and the address follows it at each pause. Text that is not
 * `isSearch` stays out of the address, since it may be a secret that was pasted by mistake.
 */
export function useSearchText(isSearch: (text: string) => boolean = () => true) {
  const [settled, settle] = useParameter("search");
  const [text, setText] = useState(settled);
  const paused = useDebounced(text);
  const wanted = isSearch(paused) ? paused : "";
  const onPause = useEffectEvent((value: string) => value !== settled && settle(value));
  const onNavigation = useEffectEvent((value: string) => value !== wanted && setText(value));
  useEffect(() => void onPause(wanted), [wanted]);
  useEffect(() => void onNavigation(settled), [settled]);
  return { text, setText, settled, isTyping: text !== paused || wanted !== settled };
}
