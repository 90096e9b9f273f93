import {
  affordableSigRls,
  CURVE_NAMES,
  DEFAULT_DELAY_MS,
  DELAY_HINT,
  formatAllowance,
  formatDelay,
  type Result,
} from "@anonattest/bench";
import { asSentence } from "../../lib/format.js";
import { Button } from "../../ui/button.js";
import { TextField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import type { Settings } from "./settings.js";

const USUAL_DELAYS_MS = [100, 1000, 10_000];

export function SigRlCard({ results, settings }: { results: Result[]; settings: Settings }) {
  const { delay, delayMs, change } = settings;
  const allowances = affordableSigRls(results, delayMs ?? DEFAULT_DELAY_MS);
  if (allowances.length === 0) return null;
  return (
    <Card
      title="How long a SigRL can it afford?"
      lead="Each revoked signature adds a proof to every EPID signature. Estimated from the time of one entry."
    >
      <div className="columns">
        <div className="bench-delay">
          <TextField
            label="Delay"
            value={delay}
            error={delayMs ? undefined : asSentence(DELAY_HINT)}
            onChange={(delay) => change({ delay })}
          />
          <div className="row">
            {USUAL_DELAYS_MS.map((usual) => (
              <Button
                key={usual}
                aria-pressed={usual === delayMs}
                onClick={() => change({ delay: formatDelay(usual) })}
              >
                {formatDelay(usual)}
              </Button>
            ))}
          </div>
        </div>
        <table className="bench-table" aria-label="The longest SigRL" aria-live="polite">
          <thead>
            <tr>
              <th scope="col">Curve</th>
              <th scope="col">To sign</th>
              <th scope="col">To verify</th>
            </tr>
          </thead>
          <tbody>
            {allowances.map(({ curve, sign, verify }) => (
              <tr key={curve}>
                <th scope="row">{CURVE_NAMES[curve]}</th>
                <td>{delayMs ? formatAllowance(sign) : "–"}</td>
                <td>{delayMs ? formatAllowance(verify) : "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
