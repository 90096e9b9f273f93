import {
  type Chart,
  CURVE_NAMES,
  formatSpread,
  formatTime,
  type Measured,
  RATED_ENTRIES,
  RATING_LIMITS_MS,
  type Rating,
  type Result,
  ratedCount,
  ratingOf,
  SECTION_NAMES,
  scaled,
} from "@anonattest/bench";
import { asSentence, formatNumber } from "../../lib/format.js";
import type { Tone } from "../../lib/vocabulary.js";
import { Badge } from "../../ui/badge.js";
import { Notice } from "../../ui/notice.js";
import { Card } from "../../ui/page.js";
import { Bar, BarGroup } from "./bars.js";

const RATINGS: Record<Rating, { name: string; tone: Tone }> = {
  "real-time": { name: "Real-time", tone: "good" },
  interactive: { name: "Interactive", tone: "accent" },
  background: { name: "Background", tone: "warning" },
};

const LIMITS_MS = Object.values(RATING_LIMITS_MS);
const RATED_AS_LIST = `Rated for ${formatNumber(RATED_ENTRIES)} of them`;
const LEAD = `Logarithmic, with the ratings' limits marked at ${LIMITS_MS.map(formatTime).join(" and ")}.`;

export function RatingBadge({ result }: { result: Measured }) {
  const { name, tone } = RATINGS[ratingOf(result)];
  return <Badge tone={tone}>{name}</Badge>;
}

function ResultBar({ result }: { result: Result }) {
  if (result.status !== "measured") {
    const isFailure = result.status === "failed";
    return (
      <p className="small">
        <Badge tone={isFailure ? "danger" : "neutral"}>{isFailure ? "Failed" : "Skipped"}</Badge>{" "}
        {result.curve && `${CURVE_NAMES[result.curve]}: `}
        {asSentence(result.reason)}
      </p>
    );
  }
  // An entry is rated as a whole list, so its limits lie that much lower.
  const marks = LIMITS_MS.map((limit) => scaled(limit / ratedCount(result)));
  return (
    <Bar
      curve={result.curve}
      label={result.curve && CURVE_NAMES[result.curve]}
      length={scaled(result.medianMs)}
      marks={marks}
    >
      <strong>{formatTime(result.medianMs)}</strong>
      <span className="muted small">{formatSpread(result)}</span>
      <RatingBadge result={result} />
    </Bar>
  );
}

export function TimeChart({ chart: { section, rows, reason } }: { chart: Chart }) {
  return (
    <Card title={SECTION_NAMES[section]} lead={!reason && LEAD}>
      {reason ? (
        <Notice title="Not measured">{asSentence(reason)}</Notice>
      ) : (
        <ul className="bars">
          {rows.map(({ operation, name, detail, results }) => (
            <BarGroup
              key={operation}
              name={name}
              detail={results[0]?.listLength ? `${detail}. ${RATED_AS_LIST}` : detail}
            >
              {results.map((result) => (
                <ResultBar key={result.curve ?? section} result={result} />
              ))}
            </BarGroup>
          ))}
        </ul>
      )}
    </Card>
  );
}
