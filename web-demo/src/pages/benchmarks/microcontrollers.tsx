import { formatTime } from "@anonattest/bench";
import { Fragment, useState } from "react";
import { formatBytes } from "../../lib/format.js";
import { SelectField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import { Bar, BarGroup } from "./bars.js";
import {
  CORES,
  type Core,
  type FirmwareRow,
  primitiveRows,
  protocolRows,
  type Quantity,
  SCOTT_SOURCE,
  scottsBoard,
  yardstickRows,
} from "./firmware-figures.js";

const QUANTITIES = [
  { value: "instructions", label: "Instructions" },
  { value: "flashBytes", label: "Flash" },
  { value: "stackBytes", label: "Stack" },
] as const;

const LEADS: Record<Quantity, string> = {
  instructions: "Our instruction counts, which are not times.",
  flashBytes: "The flash of a program that does only that operation.",
  stackBytes: "The most stack that the operation uses.",
};

const millions = (count: number) => `${Number((count / 1e6).toPrecision(3))}M`;

function FirmwareChart(props: { title: string; quantity: Quantity; rows: FirmwareRow[] }) {
  const { title, quantity, rows } = props;
  const amounts = rows.flatMap(({ bars }) =>
    bars.flatMap((bar) => [bar.amount, bar.scott?.cycles ?? 0]),
  );
  const longest = Math.max(...amounts);
  const isCount = quantity === "instructions";
  return (
    <Card title={title} lead={LEADS[quantity]}>
      <ul className="bars" data-quantity={quantity}>
        {rows.map(({ name, detail, bars }) => (
          <BarGroup key={name} name={name} detail={detail}>
            {bars.map(({ curve, label, amount, scott }) => (
              <Fragment key={label}>
                <Bar {...{ curve, label }} length={amount / longest}>
                  <strong>{isCount ? millions(amount) : formatBytes(amount)}</strong>
                  {isCount && <span className="muted small">instructions</span>}
                </Bar>
                {scott && (
                  <Bar
                    curve={curve}
                    label={`Scott, ${scott.curveName}`}
                    length={scott.cycles / longest}
                    isQuoted
                  >
                    <span className="muted small">
                      {formatTime(1000 * scott.seconds)} = {millions(scott.cycles)} cycles
                    </span>
                  </Bar>
                )}
              </Fragment>
            ))}
          </BarGroup>
        ))}
      </ul>
    </Card>
  );
}

export function Microcontrollers() {
  const [core, setCore] = useState<Core>("cortex-m4");
  const [quantity, setQuantity] = useState<Quantity>("instructions");
  const board = scottsBoard(core);
  return (
    <>
      <Card
        title="The firmware’s figures"
        lead="Counted in an emulator when this release was made. Nothing has run on hardware."
      >
        <div className="bench-run">
          <SelectField label="Core" value={core} options={CORES} onChange={setCore} />
          <SelectField label="Show" value={quantity} options={QUANTITIES} onChange={setQuantity} />
        </div>
        {quantity === "instructions" && (
          <p className="muted small">
            Striped bars are MIRACL Core’s times on a real {board.name}, as cycles at{" "}
            {board.megahertz}&nbsp;MHz, from <cite>{SCOTT_SOURCE}</cite>. An instruction takes one
            cycle or more, so the comparison flatters us. His BN254 is the nearest curve to FP256BN.
            Where a bar is missing, we have no time of his.
          </p>
        )}
      </Card>
      <div className="columns bench-charts">
        <FirmwareChart
          title="Curve primitives"
          quantity={quantity}
          rows={primitiveRows(core, quantity)}
        />
        <div className="stack">
          <FirmwareChart
            title="Yardsticks"
            quantity={quantity}
            rows={yardstickRows(core, quantity)}
          />
          {quantity === "instructions" && (
            <FirmwareChart
              title="Signing and verifying"
              quantity={quantity}
              rows={protocolRows(core)}
            />
          )}
        </div>
      </div>
    </>
  );
}
