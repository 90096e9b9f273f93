/** A bar chart that is a list, so that it wraps on a phone and reads aloud. */

import type { Curve } from "@anonattest/sdk/epid";
import type { ReactNode } from "react";

const percent = (share: number) => `${100 * share}%`;

export function BarGroup(props: { name: string; detail?: ReactNode; children: ReactNode }) {
  return (
    <li>
      <h3>{props.name}</h3>
      {props.detail && <p className="muted small">{props.detail}</p>}
      {props.children}
    </li>
  );
}

interface BarProps {
  /** It chooses the colour. */
  curve?: Curve | undefined;
  label?: string | undefined;
  /** Someone else's figure, which is striped. */
  isQuoted?: boolean;
  /** From 0 to 1, as are the `marks`, which are lines across the track. */
  length: number;
  marks?: number[];
  /** The figure, in words. */
  children: ReactNode;
}

export function Bar({ curve, label, isQuoted, length, marks = [], children }: BarProps) {
  return (
    <div className="bar" data-curve={curve} data-quoted={isQuoted}>
      {label && <span className="bar-name small">{label}</span>}
      <div className="bar-track">
        <div className="bar-fill" style={{ width: percent(length) }} />
        {marks.map((mark) => (
          <div key={mark} className="bar-mark" style={{ left: percent(mark) }} />
        ))}
      </div>
      <div className="bar-figure">{children}</div>
    </div>
  );
}
