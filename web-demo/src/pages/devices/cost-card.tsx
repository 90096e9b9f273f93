import type { Curve } from "@anonattest/api";
import type { FleetDevice, SigningCost } from "../../fleet/device.js";
import { formatBytes, formatCount, formatNumber } from "../../lib/format.js";
import { Bar } from "../../ui/bar.js";
import { Card } from "../../ui/page.js";
import { acceleratorsFor, formatMicroseconds } from "./accelerators.js";

function detailsOf({ cycles, instructions, stackBytes, sigRlEntries }: SigningCost): string {
  return [
    `Whole command: ${formatCount(cycles, "cycle")}`,
    `${formatNumber(instructions)} instructions`,
    `${formatBytes(stackBytes)} of stack`,
    sigRlEntries > 0 && formatCount(sigRlEntries, "SigRL entry", "SigRL entries"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function CostCard({ costs, curve }: Pick<FleetDevice, "costs"> & { curve: Curve }) {
  const longest = Math.max(...Object.values(costs).map((cost) => cost.signingMicroseconds));
  return (
    <Card
      title="Cost of a signature"
      lead="The last attestation under each accelerator, on the same flash. Cycles and times are modelled, at 125&nbsp;MHz: nothing has run on hardware."
    >
      <ul className="signing-costs stack">
        {acceleratorsFor(curve).map(({ value, label }) => {
          const cost = costs[value];
          return (
            <li key={value}>
              <div className="row spread">
                <h3>{label}</h3>
                {cost && <strong>{formatMicroseconds(cost.signingMicroseconds)}</strong>}
              </div>
              <Bar fraction={cost ? cost.signingMicroseconds / longest : 0} />
              <p className="muted small">
                {cost ? detailsOf(cost) : `Choose “${label}” and attest to measure it.`}
              </p>
            </li>
          );
        })}
      </ul>
      <p className="muted small">
        The times are of signing alone, by the firmware’s timer. After a restart, such as a change
        of accelerator, the first command also loads the key.
      </p>
    </Card>
  );
}
