import { CURVES } from "@anonattest/api";
import { CURVE_NAMES, type Report, SECTION_NAMES } from "@anonattest/bench";
import { Play, Zap } from "lucide-react";
import { formatCount } from "../../lib/format.js";
import { Button } from "../../ui/button.js";
import { SelectField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import { TaskStatus } from "../../ui/task-status.js";
import type { Settings } from "./settings.js";
import type { Benchmarks } from "./use-benchmarks.js";

const BOTH = { value: "both", label: "Both" } as const;
const CURVE_OPTIONS = CURVES.map((value) => ({ value, label: CURVE_NAMES[value] }));
const SCHEMES = (["epid", "daa"] as const).map((value) => ({ value, label: SECTION_NAMES[value] }));

function outcomeOf({ complete, results }: Report): string {
  const count = (status: string) => results.filter((result) => result.status === status).length;
  const others = ["skipped", "failed"].filter(count).map((status) => `${count(status)} ${status}`);
  const counts = [`${formatCount(count("measured"), "operation")} timed and checked`, ...others];
  return `${complete ? "Done" : "Stopped"}: ${counts.join(", ")}.`;
}

export function RunCard({ benchmarks, settings }: { benchmarks: Benchmarks; settings: Settings }) {
  const { task, isRunning, report } = benchmarks;
  const { curve, scheme, change } = settings;
  const start = (quick: boolean) =>
    benchmarks.start({
      quick,
      ...(curve !== "both" && { curve }),
      ...(scheme !== "both" && { scheme }),
    });
  return (
    <Card
      title="Run the benchmarks"
      lead="A full run takes about half a minute, and a quick one a few seconds. Keep this page in view."
    >
      <div className="bench-run">
        <SelectField
          label="Curve"
          value={curve}
          options={[BOTH, ...CURVE_OPTIONS]}
          disabled={isRunning}
          onChange={(curve) => change({ curve })}
        />
        <SelectField
          label="Scheme"
          value={scheme}
          options={[BOTH, ...SCHEMES]}
          disabled={isRunning}
          onChange={(scheme) => change({ scheme })}
        />
        <Button variant="primary" icon={Play} disabled={isRunning} onClick={() => start(false)}>
          Full run
        </Button>
        <Button icon={Zap} disabled={isRunning} onClick={() => start(true)}>
          Quick run
        </Button>
      </div>
      <div className="bench-status">
        <TaskStatus task={task} />
        <p role="status" className="muted">
          {report && !isRunning && outcomeOf(report)}
        </p>
      </div>
    </Card>
  );
}
