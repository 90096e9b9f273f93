import { Fragment, type ReactNode } from "react";

/** Names and their values. One whose value is undefined or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined && value !== false)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

export interface Figure {
  name: string;
  value: ReactNode;
  note?: ReactNode;
}

/** A row of large numbers. */
export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <dl className="columns figures">
      {figures.map(({ name, value, note }) => (
        <div key={name} className="card figure">
          <dt className="muted">{name}</dt>
          <dd>{value}</dd>
          {note && <dd className="muted small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
