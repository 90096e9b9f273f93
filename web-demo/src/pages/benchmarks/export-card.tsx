import { DEFAULT_DELAY_MS, type Report } from "@anonattest/bench";
import { exportCsv, exportJson } from "@anonattest/bench/export";
import { Download } from "lucide-react";
import { download } from "../../lib/download.js";
import { Button } from "../../ui/button.js";
import { TextField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import type { Settings } from "./settings.js";

const FORMATS = [
  { label: "JSON", extension: "json", type: "application/json", write: exportJson },
  { label: "CSV", extension: "csv", type: "text/csv", write: exportCsv },
];

export function ExportCard({ report, settings }: { report: Report; settings: Settings }) {
  const { name, delayMs = DEFAULT_DELAY_MS, change } = settings;
  const named = { ...report, device: { name: name.trim() || undefined, ...report.device } };
  const stem = `anonattest-bench-${report.startedAt.slice(0, 19).replaceAll(":", "")}`;
  return (
    <Card title="Export" lead={report.device.description}>
      <TextField
        label="Name of this device"
        isOptional
        hint="Browsers do not tell the model."
        value={name}
        onChange={(name) => change({ name })}
      />
      <div className="row">
        {FORMATS.map(({ label, extension, type, write }) => (
          <Button
            key={label}
            icon={Download}
            onClick={() =>
              download(`${stem}.${extension}`, new Blob([write(named, delayMs)], { type }))
            }
          >
            Export {label}
          </Button>
        ))}
      </div>
    </Card>
  );
}
