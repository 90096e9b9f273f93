import { type KeyboardEvent, useId, useState } from "react";
import { formatWord } from "../hex.js";
import type { Word } from "../model.js";
import { Code } from "./code.js";
import type { Marks } from "./marks.js";
import { ROW_PIXELS, useRows } from "./use-rows.js";

const PAGE_ROWS = 12;

/** The assembled words. As options of a list, those with a breakpoint are the checked ones. */
export function Listing({ marks }: { marks: Marks }) {
  const { words, address, stops, toggle } = marks;
  const { frame, rows, range, reveal } = useRows(words.length, address, marks.moves);
  const [chosen, choose] = useState(address ?? 0);
  const active = Math.min(Math.max(chosen, range?.startIndex ?? 0), range?.endIndex ?? 0);
  const id = useId();

  function onKeyDown(event: KeyboardEvent): void {
    const target = {
      ...{ ArrowUp: active - 1, PageUp: active - PAGE_ROWS, Home: 0 },
      ...{ ArrowDown: active + 1, PageDown: active + PAGE_ROWS, End: words.length },
    }[event.key];
    if (target !== undefined) {
      const row = Math.min(Math.max(target, 0), words.length - 1);
      choose(row);
      reveal(row);
    } else if ([" ", "Enter", "F9"].includes(event.key)) toggle([active]);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div
        ref={frame}
        className="code-frame listing"
        role="listbox"
        tabIndex={0}
        aria-label="Assembled words"
        aria-multiselectable
        aria-activedescendant={rows.length > 0 ? `${id}-${active}` : undefined}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: words.length * ROW_PIXELS }}>
          {rows.map(({ index, start }) => {
            const { value, instruction, labels, line } = words[index] as Word;
            return (
              // biome-ignore lint/a11y: the list has the focus, and takes the keys
              <div
                key={index}
                id={`${id}-${index}`}
                className="code-row"
                role="option"
                aria-checked={stops.has(index)}
                aria-current={index === address ? "step" : undefined}
                aria-posinset={index + 1}
                aria-setsize={words.length}
                data-active={index === active}
                data-tone={index === address ? marks.tone : undefined}
                style={{ top: start }}
                onClick={() => {
                  choose(index);
                  toggle([index]);
                }}
              >
                <i data-stop={stops.has(index)} />
                <span className="code-count">{index}</span>{" "}
                <span className="muted">{formatWord(value)}</span>{" "}
                <span>
                  <Code text={instruction} />
                </span>{" "}
                <span className="code-aside">
                  <span data-token="label">{labels.map((label) => `${label}: `)}</span>line {line}
                </span>
              </div>
            );
          })}
        </div>
      </div>
      <p className="code-note muted small">
        Each word’s address, hex and instruction. Press one, or Space, for a breakpoint.
      </p>
    </>
  );
}
