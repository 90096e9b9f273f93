/** A text area with invisible text, over the same text in colour. Only the lines in view are drawn. */

import { CircleDot } from "lucide-react";
import { type KeyboardEvent, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { asSentence } from "../../../lib/format.js";
import { Button } from "../../../ui/button.js";
import { PLAIN_TEXT } from "../../../ui/fields.js";
import { Notice } from "../../../ui/notice.js";
import { addressesByLine } from "../breakpoints.js";
import type { SourceError } from "../model.js";
import { Code, Quoting } from "./code.js";
import type { Marks } from "./marks.js";
import { aroundColumn, indentAt, lineAt, mostColumns, offsetOf } from "./text.js";
import { ROW_PIXELS, useRows } from "./use-rows.js";

interface EditorProps {
  source: string;
  error: SourceError | undefined;
  /** Whether `error` and `marks` are of this very source, and not of it before an edit. */
  isCurrent: boolean;
  /** Shown in place of the stops while the source has no words. */
  breakpointLines: readonly number[];
  marks: Marks;
  onChange(source: string): void;
}

function Underline({ text, column }: { text: string; column: number }) {
  const [before, culprit] = aroundColumn(text, column);
  return (
    <span className="editor-underline">
      {before}
      <u>{culprit}</u>
    </span>
  );
}

export function Editor(props: EditorProps) {
  const { source, error, isCurrent, breakpointLines, marks, onChange } = props;
  const { words, address, stops } = marks;
  const lines = useMemo(() => source.split("\n"), [source]);
  const columns = useMemo(() => mostColumns(lines), [lines]);
  const byLine = useMemo(() => addressesByLine(words), [words]);
  const next = address === undefined ? undefined : words[address];
  // Until the first command, the reader is left at the top.
  const followed = next && marks.moves > 0 ? next.line - 1 : undefined;
  const { frame, rows, reveal } = useRows(lines.length, followed, marks.moves);
  const area = useRef<HTMLTextAreaElement>(null);
  const [caretLine, setCaretLine] = useState(1);
  const noteId = useId();
  const outerCall = error?.calls.at(-1);

  // Given a `value`, React would rewrite the element at every key, and undo would go key by key.
  useLayoutEffect(() => {
    if (area.current && area.current.value !== source) area.current.value = source;
  }, [source]);

  const hasStop = (line: number) =>
    words.length > 0
      ? Boolean(byLine.get(line)?.some((at) => stops.has(at)))
      : breakpointLines.includes(line);
  const toggleLine = (line: number) => marks.toggle(byLine.get(line) ?? []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart } = event.currentTarget;
    if (event.key === "F9") toggleLine(lineAt(source, selectionStart));
    else if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    // Nothing else changes a text area and keeps its history for undo.
    else if (!document.execCommand("insertText", false, `\n${indentAt(source, selectionStart)}`))
      return;
    event.preventDefault();
  }

  function goTo({ line, column }: SourceError): void {
    const offset = offsetOf(source, line, column);
    area.current?.setSelectionRange(offset, offset);
    area.current?.focus({ preventScroll: true });
    frame.current?.scrollIntoView({ block: "nearest" });
    reveal(line - 1);
  }

  function toneOf(line: number) {
    if (isCurrent && line === error?.line) return "danger";
    if (line === next?.line) return marks.tone;
    return line === (outerCall?.line ?? next?.callLine) ? "neutral" : undefined;
  }

  return (
    <>
      <div ref={frame} className="code-frame editor" tabIndex={-1}>
        <div className="editor-sheet">
          <div className="editor-gutter" aria-hidden>
            {rows.map(({ index, start }) => (
              // biome-ignore lint/a11y: F9 and the button below do the same
              <div
                key={index}
                className="code-row"
                style={{ top: start }}
                data-tone={toneOf(index + 1)}
                onClick={() => toggleLine(index + 1)}
              >
                <i data-stop={hasStop(index + 1) || (byLine.has(index + 1) ? false : undefined)} />
                {index + 1}
              </div>
            ))}
          </div>
          <div className="editor-text">
            <div style={{ width: `${columns}ch`, height: (lines.length + 1) * ROW_PIXELS }} />
            {rows.map(({ index, start }) => (
              <div
                key={index}
                aria-hidden
                className="code-row"
                style={{ top: start }}
                data-tone={toneOf(index + 1)}
              >
                {isCurrent && index + 1 === error?.line && (
                  <Underline text={lines[index] ?? ""} column={error.column} />
                )}
                <Code text={lines[index] ?? ""} />
              </div>
            ))}
            <textarea
              {...PLAIN_TEXT}
              ref={area}
              aria-label="Source"
              aria-invalid={error && true}
              aria-describedby={noteId}
              autoCorrect="off"
              wrap="off"
              onChange={({ target }) => onChange(target.value)}
              onKeyDown={onKeyDown}
              onSelect={({ currentTarget: { value, selectionStart } }) =>
                setCaretLine(lineAt(value, selectionStart))
              }
            />
          </div>
        </div>
      </div>
      {error ? (
        <Notice tone="danger" role="alert">
          <p id={noteId}>
            <strong>
              Line {error.line}, column {error.column}: <Quoting text={error.explanation} />.
            </strong>{" "}
            <Quoting text={asSentence(error.hint)} />
          </p>
          {outerCall && (
            <p>
              This is within the call of <code>{outerCall.name}</code> on line {outerCall.line}.
            </p>
          )}
          <Button isCompact onClick={() => goTo(error)}>
            Go to the error
          </Button>
        </Notice>
      ) : (
        <div className="row spread code-note">
          <p id={noteId} className="muted small">
            Press a line’s number, or F9, for a breakpoint. F10 steps and F8 runs.
          </p>
          <Button
            isCompact
            variant="quiet"
            icon={CircleDot}
            aria-pressed={hasStop(caretLine)}
            disabled={!byLine.has(caretLine)}
            onClick={() => toggleLine(caretLine)}
          >
            Break at line {caretLine}
          </Button>
        </div>
      )}
    </>
  );
}
