import { chartsOf, doubtAbout, notesOn } from "@anonattest/bench";
import { Gauge } from "lucide-react";
import { Notice } from "../../ui/notice.js";
import { Card } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { ExportCard } from "./export-card.js";
import { RunCard } from "./run-card.js";
import type { Settings } from "./settings.js";
import { SigRlCard } from "./sig-rl-card.js";
import { Summary } from "./summary.js";
import { TimeChart } from "./time-chart.js";
import type { Benchmarks } from "./use-benchmarks.js";

export function ThisDevice(props: { benchmarks: Benchmarks; settings: Settings }) {
  const { benchmarks, settings } = props;
  const { report, wasHidden, isRunning } = benchmarks;
  const doubt = report && !isRunning && doubtAbout(report.results);
  return (
    <>
      <RunCard {...props} />
      {wasHidden && (
        <Notice tone="warning" title="This page was out of sight during the run">
          Browsers slow such a page down. Run again for figures that you can trust.
        </Notice>
      )}
      {!report && !isRunning && (
        <Empty icon={Gauge} title="No figures yet">
          A run times joining, signing, verifying, revocation lists and the curves’ primitives,
          beside this browser’s own RSA, P-256, SHA and AES.
        </Empty>
      )}
      {doubt && <Notice tone="warning">{doubt}</Notice>}
      {report && report.results.length > 0 && (
        <>
          <Summary results={report.results} />
          <SigRlCard results={report.results} settings={settings} />
          <div className="columns bench-charts">
            {chartsOf(report.results).map((chart) => (
              <TimeChart key={chart.section} chart={chart} />
            ))}
          </div>
          {!isRunning && (
            <div className="columns bench-charts">
              <ExportCard report={report} settings={settings} />
              <Card title="How to read this">
                {notesOn(report).map((note) => (
                  <p key={note} className="muted small">
                    {note}
                  </p>
                ))}
              </Card>
            </div>
          )}
        </>
      )}
    </>
  );
}
