import { Cable } from "lucide-react";
import { useState } from "react";
import { Card } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { Toggle } from "../../ui/toggle.js";
import { formatModelledTime } from "./accelerators.js";
import { CodeBadge, CommandDetails } from "./command-details.js";
import { type LoggedCommand, MOST_COMMANDS } from "./use-firmware.js";

export function UartCard({ log }: { log: readonly LoggedCommand[] }) {
  const [choice, setChoice] = useState<{ number: number; instead: LoggedCommand | undefined }>();
  // The host often asks `identify`, which is seldom what one came to see.
  const [showsAll, setShowsAll] = useState(false);
  const notable = log.filter(({ name }) => name !== "identify");
  const listed = showsAll ? log : notable;
  const latest = notable[0] ?? listed[0];
  const chosen =
    choice?.instead === latest && listed.find(({ number }) => number === choice?.number);
  const shown = chosen || latest;

  return (
    <Card
      title="UART log"
      lead={`The last ${MOST_COMMANDS} commands since you opened the device, the newest first, with their modelled times. Secret bytes read as xx.`}
      actions={
        log.length > 0 && (
          <Toggle label="Show identify commands" checked={showsAll} onChange={setShowsAll} />
        )
      }
    >
      {shown ? (
        <div className="uart">
          <ol className="commands" aria-label="Commands">
            {listed.map(({ number, name, code, counters }) => (
              <li key={number}>
                <button
                  type="button"
                  aria-current={number === shown.number}
                  onClick={() => setChoice({ number, instead: latest })}
                >
                  <code className={name === "identify" ? "muted" : undefined}>{name}</code>
                  {code !== "ok" && <CodeBadge code={code} />}
                  <span className="muted small">{formatModelledTime(counters.cycles)}</span>
                </button>
              </li>
            ))}
          </ol>
          <CommandDetails key={shown.number} command={shown} />
        </div>
      ) : (
        <Empty
          icon={Cable}
          title={
            log.length > 0 ? "Only identify commands so far" : "Nothing has crossed the line yet"
          }
        />
      )}
    </Card>
  );
}
