import type { ListEntry } from "@anonattest/api";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { formatNumber } from "../../../lib/format.js";
import { ErrorNotice } from "../../../ui/notice.js";
import { type Selection, useLaterPages } from "./entry-pages.js";

const ROW_PIXELS = 56;
const ROWS_IN_VIEW = 8;
/** Browsers lay out nothing taller than about 17 million pixels. */
const MOST_ROWS = 300_000;

const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: ROWS_IN_VIEW,
  PageUp: -ROWS_IN_VIEW,
  End: MOST_ROWS,
  Home: -MOST_ROWS,
};

interface EntryListProps {
  label: string;
  selection: Selection;
  firstPage: { items: ListEntry[]; total: number };
  /** It is shown in the same element, which so keeps the focus when its last entry goes. */
  whenEmpty: ReactNode;
  onOpen(entry: ListEntry): void;
  children(entry: ListEntry): ReactNode;
}

/** One stop for the Tab key, however long the list. Only the rows in view exist. */
export function EntryList(props: EntryListProps) {
  const { label, selection, firstPage, whenEmpty, onOpen, children } = props;
  const count = Math.min(firstPage.total, MOST_ROWS);
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_PIXELS,
    overscan: ROWS_IN_VIEW,
  });
  const rows = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  const later = useLaterPages(selection, count, startIndex, endIndex);
  const entryAt = (row: number) => firstPage.items[row] ?? later.entryAt(row);

  const [chosen, setChosen] = useState(0);
  // Scrolling by other means takes the keyboard's place along.
  const active = Math.min(Math.max(chosen, startIndex), endIndex);

  const { search, order } = selection.input;
  // biome-ignore lint/correctness/useExhaustiveDependencies: other rows begin at their top
  useEffect(() => {
    frame.current?.scrollTo(0, 0);
    setChosen(0);
  }, [search, order]);

  function open(row: number): void {
    const entry = entryAt(row);
    setChosen(row);
    if (entry) onOpen(entry);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move) {
      const row = Math.min(Math.max(active + move, 0), count - 1);
      setChosen(row);
      virtualizer.scrollToIndex(row);
    } else if (event.key === "Enter" || event.key === " ") open(active);
    else return;
    event.preventDefault();
  }

  const listbox = {
    role: "listbox",
    tabIndex: 0,
    "aria-label": label,
    "aria-activedescendant": rows.length > 0 ? `${id}-${active}` : undefined,
    style: { height: Math.min(count, ROWS_IN_VIEW) * ROW_PIXELS },
    onKeyDown,
  };
  return (
    <>
      <ErrorNotice error={later.failed?.error} onRetry={() => later.failed?.refetch()} />
      {firstPage.total > count && (
        <p className="muted small">
          The first {formatNumber(count)} are shown. Search or change the order for the others.
        </p>
      )}
      <div ref={frame} className="entries" tabIndex={-1} {...(count > 0 && listbox)}>
        {count === 0 && whenEmpty}
        <div style={{ height: virtualizer.getTotalSize() }}>
          {rows.map(({ index, start }) => {
            const entry = entryAt(index);
            return (
              // biome-ignore lint/a11y: the list has the focus, and takes the keys
              <div
                key={index}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === active}
                aria-posinset={index + 1}
                aria-setsize={count}
                style={{ top: start, height: ROW_PIXELS }}
                onClick={() => open(index)}
              >
                {entry ? children(entry) : <span className="muted">Loading…</span>}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
