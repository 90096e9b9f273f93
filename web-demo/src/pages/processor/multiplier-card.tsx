import { formatCount } from "../../lib/format.js";
import { Badge } from "../../ui/badge.js";
import { Card } from "../../ui/page.js";
import { shortHex } from "./hex.js";
import { MULTIPLIER_CYCLES, type Snapshot, TIMELINE_CYCLES } from "./model.js";
import { timelineOf } from "./timeline.js";

const ACTIVITIES = { start: "LoadMult", busy: "Working", idle: "Idle" };

function Timeline({ trace }: Pick<Snapshot, "trace">) {
  const cycles = timelineOf(trace);
  const working = cycles.filter(({ activity }) => activity !== "idle").length;
  const summary = `It worked in ${working} of the last ${formatCount(cycles.length, "cycle")}`;
  return (
    <div className="stack tight">
      <div className="timeline" role="img" aria-label={summary}>
        {Array.from({ length: TIMELINE_CYCLES }, (_, place) => {
          const cycle = cycles[place];
          const title = cycle && `Cycle ${cycle.number}: ${ACTIVITIES[cycle.activity]}`;
          // biome-ignore lint/suspicious/noArrayIndexKey: the cycles move through fixed places
          return <i key={place} title={title} data-activity={cycle?.activity} />;
        })}
      </div>
      <div className="timeline-key row muted small" aria-hidden>
        <span>Last {TIMELINE_CYCLES} cycles</span>
        {Object.entries(ACTIVITIES).map(([activity, name]) => (
          <span key={activity}>
            <i data-activity={activity} /> {name}
          </span>
        ))}
      </div>
    </div>
  );
}

export function MultiplierCard({ snapshot: { multiplier, trace } }: { snapshot: Snapshot }) {
  const { busyFor, operands, product } = multiplier;
  const values = {
    "Left factor": operands[0],
    "Right factor": operands[1],
    "Last product": product,
  };
  const state =
    busyFor > 0 ? (
      <Badge tone="accent">
        Busy: {MULTIPLIER_CYCLES - busyFor} of {MULTIPLIER_CYCLES} cycles done
      </Badge>
    ) : (
      <Badge>Free</Badge>
    );
  return (
    <Card title="Multiplier" actions={state}>
      <Timeline trace={trace} />
      <dl className="multiplier-values">
        {Object.entries(values).map(([name, value]) => (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd>
              <code title={value}>{shortHex(value)}</code>
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
