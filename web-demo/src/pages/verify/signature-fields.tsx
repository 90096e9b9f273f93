import type { SchemeName } from "@anonattest/api";
import type { FileReport } from "@anonattest/sdk/epid";
import { type ReactNode, useState } from "react";
import { formatNumber } from "../../lib/format.js";
import { abbreviate, Hex } from "../../ui/copy.js";
import { Card } from "../../ui/page.js";
import { Table } from "../../ui/table.js";
import { Tabs } from "../../ui/tabs.js";
import { MEANINGS, type Meaning, PROOFS, SIG_RL_VERSION } from "./field-meanings.js";
import { LABELS } from "./inputs.js";
import type { FormState } from "./slot-fields.js";

interface RowProps {
  symbol?: string;
  meaning: Meaning | undefined;
  children: ReactNode;
}

function Row({ symbol, meaning, children }: RowProps) {
  return (
    <li>
      <code className="verify-symbol">{symbol}</code>
      <strong>{meaning?.[0]}</strong>
      <span>{children}</span>
      <p className="muted small">{meaning?.[1]}</p>
    </li>
  );
}

function Proofs({ report: { proofs = [], proofCount = 0 } }: { report: FileReport }) {
  if (!proofs[0]) return null;
  const columns = Object.keys(proofs[0]).map((header) => ({
    header,
    cell: (index: number) => {
      const value = proofs[index]?.[header] ?? "";
      return <code title={value}>{abbreviate(value, 8)}</code>;
    },
  }));
  return (
    <details>
      <summary className="field-label">
        {proofCount > proofs.length ? `The first ${proofs.length} proofs` : "The proofs"}
      </summary>
      <Table
        label="SigRL proofs"
        rows={[...proofs.keys()]}
        keyOf={(index) => index}
        columns={[{ header: "Proof", cell: (index) => `Entry ${index + 1}` }, ...columns]}
      />
    </details>
  );
}

function FieldList({ scheme, report }: { scheme: SchemeName; report: FileReport }) {
  const { fields = {}, sigRlVersion, proofCount } = report;
  return (
    <>
      <ul className="verify-rows" aria-label="Fields">
        {Object.entries(fields).map(([symbol, value]) => (
          <Row key={symbol} symbol={symbol} meaning={MEANINGS[scheme][symbol]}>
            <Hex value={value} what={`field ${symbol}`} digits={12} />
          </Row>
        ))}
        {proofCount !== undefined && (
          <>
            <Row meaning={SIG_RL_VERSION}>{sigRlVersion}</Row>
            <Row meaning={PROOFS}>{formatNumber(proofCount)}</Row>
          </>
        )}
      </ul>
      <Proofs report={report} />
    </>
  );
}

export function SignatureFields({ form: { inputs, notes } }: { form: FormState }) {
  const [chosen, setChosen] = useState<"signature" | "otherSignature">("signature");
  const slots = (["signature", "otherSignature"] as const).filter(
    (slot) => notes[slot]?.report?.fields && (slot === "signature" || inputs.isLinking),
  );
  const slot = slots.includes(chosen) ? chosen : slots[0];
  if (!slot) return null;
  const { scheme, report } = notes[slot] ?? {};
  if (!scheme || !report) return null;
  const list = <FieldList {...{ scheme, report }} />;
  const tabs = slots.map((value) => ({ value, label: LABELS[value] }));
  return (
    <Card
      title={slots[0] === "signature" ? "Inside the signature" : "Inside the second signature"}
      lead="Its fields as they were read. None names the device or the group, and only verifying shows that they are genuine."
    >
      {slots.length > 1 ? (
        <Tabs<typeof slot> label="Fields of" value={slot} tabs={tabs} onChange={setChosen}>
          {list}
        </Tabs>
      ) : (
        list
      )}
    </Card>
  );
}
