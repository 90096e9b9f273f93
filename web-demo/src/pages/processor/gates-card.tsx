import type { Gates } from "@anonattest/eta";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { memo, useState } from "react";
import { formatCount, formatNumber } from "../../lib/format.js";
import { SelectField } from "../../ui/fields.js";
import { Card } from "../../ui/page.js";
import { Await } from "../../ui/states.js";
import { Table } from "../../ui/table.js";
import type { FieldChoice, GateFormula } from "./model.js";
import { LOCAL_QUERY, processorWorker } from "./service.js";

/** The paper's choice, which has the least product of area and time (its Table 4). */
const PAPER_LEVELS = 4;

const FORMULAS = [
  { value: "derived", label: "As the paper’s text derives them" },
  { value: "printed", label: "As its tables print them" },
] as const;
const MODULES = {
  addition: "Addition",
  multiplication: "Multiplier",
  squaring: "Squaring",
  squareRoot: "Square root",
  datapath: "Datapath",
  total: "Total",
};
const KINDS: Record<keyof Gates, string> = {
  xors: "XOR",
  ands: "AND",
  ors: "OR",
  multiplexers: "Multiplexers",
  registers: "Flip-flops",
};

const keysOf = <Key extends string>(names: Record<Key, string>) => Object.keys(names) as Key[];

export const GatesCard = memo(({ field }: { field: FieldChoice }) => {
  const [wanted, setWanted] = useState(PAPER_LEVELS);
  const [formula, setFormula] = useState<GateFormula>("derived");
  const query = useQuery({
    ...LOCAL_QUERY,
    queryKey: ["processor", "gates", field, formula],
    queryFn: () => processorWorker.call((worker) => worker.gates(field, formula)),
    placeholderData: keepPreviousData,
  });
  return (
    <Card
      title="Gate counts"
      lead={`The paper’s Tables 2 and 3 for m = ${field.m}, without program control and memory. Its text and its tables differ on the multiplier.`}
    >
      <Await query={query} what="the gate counts">
        {(byLevels) => {
          const levels = Math.min(wanted, byLevels.length - 1);
          const cell = (count = 0) => count > 0 && formatNumber(count);
          return (
            <>
              <div className="columns gate-choices">
                <SelectField
                  label="Karatsuba"
                  value={String(levels)}
                  options={byLevels.map((_, s) => ({
                    value: `${s}`,
                    label: formatCount(s, "level"),
                  }))}
                  onChange={(value) => setWanted(Number(value))}
                />
                <SelectField
                  label="Formulas"
                  value={formula}
                  options={FORMULAS}
                  onChange={setFormula}
                />
              </div>
              <Table
                label="Gates by module"
                rows={keysOf(MODULES)}
                keyOf={(row) => row}
                columns={[
                  { header: "Module", cell: (row) => <strong>{MODULES[row]}</strong> },
                  ...keysOf(KINDS).map((kind) => ({
                    header: KINDS[kind],
                    fit: "end" as const,
                    cell: (row: keyof typeof MODULES) => cell(byLevels[levels]?.[row][kind]),
                  })),
                ]}
              />
            </>
          );
        }}
      </Await>
    </Card>
  );
});
