import { CURVE_NAMES, formatTime, type Measured, type Result } from "@anonattest/bench";
import type { Curve } from "@anonattest/sdk/epid";
import { type Figure, Figures } from "../../ui/facts.js";
import { RatingBadge } from "./time-chart.js";

const figureOf = (result: Measured, curve: Curve): Figure => ({
  name: `${result.section.toUpperCase()}, ${CURVE_NAMES[curve]}`,
  value: formatTime(result.medianMs),
  note: (
    <span className="row">
      to sign <RatingBadge result={result} />
    </span>
  ),
});

/** The answer that most people come for: how long a signature takes. */
export function Summary({ results }: { results: Result[] }) {
  const figures = results.flatMap((result) =>
    result.operation === "sign" && result.status === "measured" && result.curve
      ? figureOf(result, result.curve)
      : [],
  );
  return figures.length > 0 && <Figures figures={figures} />;
}
