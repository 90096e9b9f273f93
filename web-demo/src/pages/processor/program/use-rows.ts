import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useEffectEvent, useRef } from "react";

/** As --row in the style sheet. */
export const ROW_PIXELS = 22;
/** A row that is brought into view has this many more on either side. */
const CONTEXT_ROWS = 2;

/**
 * The rows to draw in `frame`, counted from 0. It scrolls to the row `followed` after each of the
 * debugger's `moves`, but not after an edit, which would take the text from under the caret.
 */
export function useRows(count: number, followed: number | undefined, moves: number) {
  const frame = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 12,
  });

  function reveal(row: number): void {
    if (!frame.current) return;
    const { scrollTop, clientHeight } = frame.current;
    const [top, margin] = [row * ROW_PIXELS, CONTEXT_ROWS * ROW_PIXELS];
    const [lowest, highest] = [top + ROW_PIXELS + margin - clientHeight, top - margin];
    const nearest = Math.min(Math.max(scrollTop, lowest), highest);
    const isFar = Math.abs(nearest - scrollTop) > margin;
    frame.current.scrollTop = isFar ? top - clientHeight / 3 : nearest;
  }

  const follow = useEffectEvent(() => followed !== undefined && reveal(followed));
  // biome-ignore lint/correctness/useExhaustiveDependencies: as above
  useEffect(() => void follow(), [moves]);

  return { frame, rows: virtualizer.getVirtualItems(), range: virtualizer.range, reveal };
}
