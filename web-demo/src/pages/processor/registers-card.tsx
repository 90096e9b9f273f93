import { useId, useState } from "react";
import { formatNumber } from "../../lib/format.js";
import { CopyButton } from "../../ui/copy.js";
import { Card } from "../../ui/page.js";
import { shortHex, significant } from "./hex.js";
import type { Snapshot } from "./model.js";

type Name = keyof Snapshot["registers"];

const BANKS = ["F", "G", "H", "I", "V", "W"] as const;
const INDEXES = [0, 1, 2, 3] as const;
const SINGLES = ["Fs", "Gs", "R"] as const;

export function RegistersCard({ snapshot }: { snapshot: Snapshot }) {
  const { registers, trace, loopCounter } = snapshot;
  const [chosen, choose] = useState<Name>("G[0]");
  const digits = significant(registers[chosen]);
  const group = useId();
  const written: readonly Name[] = trace.at(-1)?.written ?? [];

  function cell(name: Name) {
    const value = shortHex(registers[name]);
    const isWritten = written.includes(name);
    return (
      <label key={name} className="register" data-written={isWritten} data-zero={value === "0"}>
        <input
          type="radio"
          name={group}
          aria-label={`${name} = ${value}${isWritten ? ", just written" : ""}`}
          checked={name === chosen}
          onChange={() => choose(name)}
        />
        {value}
      </label>
    );
  }

  return (
    <Card title="Registers" lead="In hex. Those just written are filled.">
      <div className="registers" role="radiogroup" aria-label="Register to show in full">
        <div aria-hidden>
          <span />
          {INDEXES.map((index) => (
            <span key={index}>{index}</span>
          ))}
        </div>
        {BANKS.map((bank) => (
          <div key={bank}>
            <strong>{bank}</strong>
            {INDEXES.map((index) => cell(`${bank}[${index}]`))}
          </div>
        ))}
        <div>
          <span />
          {[...SINGLES, "For"].map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
        <div>
          <span />
          {SINGLES.map(cell)}
          <code title="The rounds that For has counted">{formatNumber(loopCounter)}</code>
        </div>
      </div>
      <figure className="register-value">
        <figcaption className="row spread">
          <strong>{chosen}</strong>
          <CopyButton text={registers[chosen]} what={`value of ${chosen}`} />
        </figcaption>
        <code>
          <span className="muted">{registers[chosen].slice(0, -digits.length)}</span>
          {digits}
        </code>
      </figure>
    </Card>
  );
}
