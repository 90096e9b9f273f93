import { useState } from "react";
import { afterEdit, type Breakpoint } from "./breakpoints.js";

/** They follow the edits of one program, and another program starts with none. */
export function useBreakpoints(program: string, source: string) {
  const [held, hold] = useState({ program, source, list: [] as readonly Breakpoint[] });
  const set = (list: readonly Breakpoint[]) => hold({ program, source, list });
  if (held.program !== program) set([]);
  else if (held.source !== source) set(afterEdit(held.list, held.source, source));
  return [held.list, set] as const;
}
