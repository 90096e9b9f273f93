import type { AttestationCounts, CountPeriod, Group, VerdictStatus } from "@anonattest/api";
import { ChartColumn } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useRead } from "../../backend/queries.js";
import { formatCount, formatNumber } from "../../lib/format.js";
import { VERDICTS } from "../../lib/vocabulary.js";
import { ButtonLink } from "../../ui/button.js";
import { Figures } from "../../ui/facts.js";
import { SelectField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import { Await, Empty, Loading } from "../../ui/states.js";
import "./overview.css";

const VerdictChart = lazy(() => import("./verdict-chart.js"));

const PERIODS = [
  { value: "hour", label: "Last hour" },
  { value: "day", label: "Last 24 hours" },
  { value: "week", label: "Last 7 days" },
  { value: "month", label: "Last 30 days" },
] as const;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Only the verdicts that occurred. */
function totalsOf({ buckets }: AttestationCounts): Map<VerdictStatus, number> {
  const statuses = Object.keys(VERDICTS) as VerdictStatus[];
  const totalOf = (status: VerdictStatus) => sum(buckets.map(({ counts }) => counts[status] ?? 0));
  return new Map(
    statuses.map((status) => [status, totalOf(status)] as const).filter(([, total]) => total > 0),
  );
}

function Totals({
  groups,
  counts,
  span,
}: {
  groups: Group[];
  counts: AttestationCounts | undefined;
  span: string;
}) {
  const totals = counts && totalsOf(counts);
  const all = sum([...(totals?.values() ?? [])]);
  const refused = all - (totals?.get("valid") ?? 0);
  const share = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
  const revoked = groups.flatMap(({ lists }) => [lists.privRl, lists.sigRl, lists.verifierRl]);
  const revokedGroups = groups.filter(({ status }) => status === "revoked").length;
  return (
    <Figures
      figures={[
        { name: "Attestations", value: totals ? formatNumber(all) : "–", note: span },
        {
          name: "Refused",
          value: totals ? formatNumber(refused) : "–",
          note: all > 0 ? `${share.format(refused / all)} of them` : span,
        },
        {
          name: "Members",
          value: formatNumber(sum(groups.map(({ members }) => members))),
          note: `In ${formatCount(groups.length, "group")}`,
        },
        {
          name: "Revocations",
          value: formatNumber(revokedGroups + sum(revoked.map((list) => list?.count ?? 0))),
          note: "On their lists",
        },
      ]}
    />
  );
}

function Verdicts({ counts }: { counts: AttestationCounts }) {
  const totals = totalsOf(counts);
  if (totals.size === 0) {
    return (
      <Empty
        icon={ChartColumn}
        title="No attestation in this period"
        actions={<ButtonLink to="/devices">Try simulated devices</ButtonLink>}
      >
        Each answer to a challenge is counted here, under its verdict.
      </Empty>
    );
  }
  return (
    <>
      <div className="verdict-chart">
        <Suspense fallback={<Loading what="the chart" />}>
          <VerdictChart counts={counts} statuses={[...totals.keys()]} />
        </Suspense>
      </div>
      <ul className="row legend" aria-label="Totals by verdict">
        {[...totals].map(([status, total]) => (
          <li key={status}>
            <span className="swatch" style={{ background: `var(--verdict-${status})` }} />
            <span className="muted">{VERDICTS[status].name}</span>{" "}
            <strong>{formatNumber(total)}</strong>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Activity({ groups }: { groups: Group[] }) {
  const [period, setPeriod] = useState<CountPeriod>("hour");
  const [chosen, setChosen] = useState("");
  const group = groups.find(({ name }) => name === chosen);
  const query = useRead(
    "countAttestations",
    { period, name: group?.name },
    { isLive: true, keepsPrevious: true },
  );
  const span = PERIODS.find(({ value }) => value === period)?.label ?? "";
  const names = groups.map(({ name }) => ({ value: name, label: name }));
  return (
    <>
      <Totals groups={group ? [group] : groups} counts={query.data} span={span} />
      <Card
        title="Attestations by verdict"
        actions={
          <>
            <SelectField
              label="Group"
              isLabelHidden
              value={group?.name ?? ""}
              options={[{ value: "", label: "All groups" }, ...names]}
              onChange={setChosen}
            />
            <SelectField
              label="Period"
              isLabelHidden
              value={period}
              options={PERIODS}
              onChange={setPeriod}
            />
          </>
        }
      >
        <Await query={query} what="the attestations">
          {(counts) => <Verdicts counts={counts} />}
        </Await>
      </Card>
    </>
  );
}
