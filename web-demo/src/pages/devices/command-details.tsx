import type { Counters, TracedFrame } from "@anonattest/device-sim";
import { ArrowLeft, ArrowRight } from "lucide-react";
import type { Command } from "../../fleet/board.js";
import { formatBytes, formatCount, formatNumber } from "../../lib/format.js";
import { Badge } from "../../ui/badge.js";
import { Bar } from "../../ui/bar.js";
import { Figures } from "../../ui/facts.js";
import { acceleratorOf, formatMicroseconds, formatModelledTime } from "./accelerators.js";

export function CodeBadge({ code }: Pick<Command, "code">) {
  return <Badge tone={code === "ok" ? "good" : "danger"}>{code}</Badge>;
}

function AcceleratorActivity({ counters: { accelerator, cycles } }: { counters: Counters }) {
  const operations = Object.entries(accelerator.byOperation).sort(
    ([, one], [, other]) => other.busyCycles - one.busyCycles,
  );
  if (operations.length === 0) return null;
  const share = Math.round((100 * accelerator.busyCycles) / cycles);
  return (
    <div className="stack tight">
      <h3>
        Accelerator activity <span className="muted small">busy for {share}% of the cycles</span>
      </h3>
      <ul className="operations columns small" aria-label="Accelerator activity">
        {operations.map(([name, { operations, busyCycles }]) => (
          <li key={name}>
            <code>{name}</code> × {formatNumber(operations)}
            <Bar fraction={busyCycles / accelerator.busyCycles} />
            <span className="muted">{formatCount(busyCycles, "cycle")}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function FrameLine({ from, name, code, part, hex }: TracedFrame) {
  const notes = [
    formatBytes(hex.length / 2),
    part && part.total > 0 && `at ${part.offset} of ${part.total}`,
    part?.fields.join(", "),
  ];
  return (
    <li data-tone={from === "host" ? "accent" : "good"}>
      <div className="row">
        <span className="frame-source">
          {from === "host" ? <ArrowRight /> : <ArrowLeft />}
          {from === "host" ? "Host" : "Device"}
        </span>
        <strong>{name}</strong>
        {code && <CodeBadge code={code} />}
        <span className="muted">{notes.filter(Boolean).join(" · ")}</span>
      </div>
      <code className="muted">{hex.replace(/..(?!$)/g, "$& ")}</code>
    </li>
  );
}

export function CommandDetails({ command }: { command: Command }) {
  const { name, code, accelerator, isFirst, counters, frames, signingMicroseconds } = command;
  const { cycles, instructions, stackBytes, flash } = counters;
  const notes = [
    `Accelerator: ${acceleratorOf(accelerator).label}`,
    isFirst && "includes the boot",
    signingMicroseconds && `${formatMicroseconds(signingMicroseconds)} spent signing`,
    flash.busyCycles > 0 && `${formatModelledTime(flash.busyCycles)} spent writing flash`,
  ];
  return (
    <div className="stack">
      <div className="row spread">
        <h3 className="row">
          Command <code>{name}</code> <CodeBadge code={code} />
        </h3>
        <span className="muted small">{notes.filter(Boolean).join(" · ")}</span>
      </div>
      <Figures
        figures={[
          { name: "Modelled cycles", value: formatNumber(cycles) },
          { name: "Instructions", value: formatNumber(instructions) },
          { name: "Modelled time", value: formatModelledTime(cycles), note: "At 125 MHz" },
          { name: "Stack", value: formatBytes(stackBytes) },
        ]}
      />
      <AcceleratorActivity counters={counters} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ol className="frames small" aria-label="Frames" tabIndex={0}>
        {frames.map((frame, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a command's frames never change
          <FrameLine key={index} {...frame} />
        ))}
      </ol>
    </div>
  );
}
