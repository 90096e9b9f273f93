import type { FleetDevice, SigningCost } from "../../fleet/device.js";
import { formatBytes, formatCount, formatNumber } from "../../lib/format.js";
import { Card } from "../../ui/page.js";
import { ACCELERATORS, formatModelledTime } from "./accelerators.js";

export function Bar({ fraction }: { fraction: number }) {
  return (
    <div className="progress-track">
      <div className="progress-bar" style={{ width: `${100 * fraction}%` }} />
    </div>
  );
}

function detailsOf({ cycles, instructions, stackBytes, sigRlEntries }: SigningCost): string {
  return [
    formatCount(cycles, "cycle"),
    `${formatNumber(instructions)} instructions`,
    `${formatBytes(stackBytes)} of stack`,
    sigRlEntries > 0 && formatCount(sigRlEntries, "SigRL entry", "SigRL entries"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function CostCard({ costs }: Pick<FleetDevice, "costs">) {
  const longest = Math.max(...Object.values(costs).map(({ cycles }) => cycles));
  return (
    <Card
      title="Cost of a signature"
      lead="The last attestation under each accelerator, on the same flash. Cycles and times are modelled, at 125 MHz: nothing has run on hardware."
    >
      <ul className="costs stack">
        {ACCELERATORS.map(({ value, label }) => {
          const cost = costs[value];
          return (
            <li key={value}>
              <div className="row spread">
                <h3>{label}</h3>
                {cost && <strong>{formatModelledTime(cost.cycles)}</strong>}
              </div>
              <Bar fraction={cost ? cost.cycles / longest : 0} />
              <p className="muted small">
                {cost ? detailsOf(cost) : `Choose “${label}” and attest to measure it.`}
              </p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
