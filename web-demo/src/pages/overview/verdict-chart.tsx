import type { AttestationCounts, VerdictStatus } from "@anonattest/api";
import {
  BarElement,
  CategoryScale,
  Chart,
  type ChartOptions,
  LinearScale,
  Tooltip,
} from "chart.js";
import { Bar } from "react-chartjs-2";
import { formatNumber } from "../../lib/format.js";
import { colourOf, useTheme } from "../../lib/theme.js";
import { VERDICTS } from "../../lib/vocabulary.js";

Chart.register(BarElement, CategoryScale, LinearScale, Tooltip);
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;

const HOUR = 3600;
const DAY = 24 * HOUR;

function formatOf(bucketSeconds: number): Intl.DateTimeFormat {
  const time = { hour: "2-digit", minute: "2-digit" } as const;
  if (bucketSeconds < HOUR) return new Intl.DateTimeFormat(undefined, time);
  if (bucketSeconds < DAY) return new Intl.DateTimeFormat(undefined, { weekday: "short", ...time });
  // The authority's days are those of UTC.
  return new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", timeZone: "UTC" });
}

function optionsOf(): ChartOptions<"bar"> {
  const color = colourOf("--muted");
  const line = { color: colourOf("--line") };
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    datasets: { bar: { categoryPercentage: 0.8, barPercentage: 1, borderRadius: 2 } },
    scales: {
      x: {
        stacked: true,
        grid: { display: false },
        border: line,
        ticks: { color, maxRotation: 0, autoSkipPadding: 36 },
      },
      y: {
        stacked: true,
        grid: line,
        border: { display: false },
        ticks: { color, precision: 0, maxTicksLimit: 5 },
      },
    },
    plugins: { tooltip: { filter: ({ raw }) => raw !== 0, boxPadding: 4, padding: 10 } },
  };
}

export default function VerdictChart({
  counts,
  statuses,
}: {
  counts: AttestationCounts;
  statuses: VerdictStatus[];
}) {
  // A canvas does not follow the style sheet, so it is drawn again for another theme.
  useTheme();
  const format = formatOf(counts.bucketSeconds);
  const buckets = counts.buckets.map(({ at, counts }) => ({
    at,
    label: format.format(new Date(at)),
    counts,
  }));
  const datasets = statuses.map((status) => ({
    label: VERDICTS[status].name,
    data: buckets.map(({ counts }) => counts[status] ?? 0),
    backgroundColor: colourOf(`--verdict-${status}`),
  }));
  const describe = ({ at, label, counts }: (typeof buckets)[number]) => {
    const parts = statuses.flatMap((status) =>
      counts[status] ? `${formatNumber(counts[status])} ${VERDICTS[status].name}` : [],
    );
    return parts.length > 0 ? <li key={at}>{`${label}: ${parts.join(", ")}`}</li> : null;
  };
  return (
    <>
      <Bar
        aria-label="A bar chart of the list that follows"
        data={{ labels: buckets.map(({ label }) => label), datasets }}
        options={optionsOf()}
      />
      <ol className="visually-hidden" aria-label="Attestations over time">
        {buckets.map(describe)}
      </ol>
    </>
  );
}
