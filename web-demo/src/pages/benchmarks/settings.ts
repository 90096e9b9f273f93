import { DEFAULT_DELAY_MS, formatDelay, parseDelay, type Scheme } from "@anonattest/bench";
import type { Curve } from "@anonattest/sdk/epid";
import { useState } from "react";

const INITIAL = {
  curve: "both" as Curve | "both",
  scheme: "both" as Scheme | "both",
  delay: formatDelay(DEFAULT_DELAY_MS),
  name: "",
};

/** What the user has chosen or typed. */
export function useSettings() {
  const [values, setValues] = useState(INITIAL);
  const change = (changes: Partial<typeof INITIAL>) => setValues({ ...values, ...changes });
  return { ...values, delayMs: parseDelay(values.delay), change };
}

export type Settings = ReturnType<typeof useSettings>;
