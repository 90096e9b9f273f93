import type { SignaturePair } from "../../fleet/comparison.js";
import { formatBytes } from "../../lib/format.js";
import { VerdictBadge } from "../../ui/badge.js";
import { abbreviate } from "../../ui/copy.js";

const DIGITS = 8;

function conclusionOf([first, second]: SignaturePair, repeated: readonly string[]): string {
  if (repeated.includes("K")) {
    const base = repeated.includes("B")
      ? " B is the basename’s point, which all members share."
      : "";
    return `The pseudonym K repeats, so the verifier knows that one member made both, though not which.${base}`;
  }
  if (first.status === "revoked-key" && second.status === "revoked-key") {
    return "No field repeats. But the key is on the PrivRL, so anyone can now recognise its signatures.";
  }
  return "No field repeats. These could come from one member or from two, and without the key not even the issuer can tell.";
}

export function SignaturePairView({ title, pair }: { title: string; pair: SignaturePair }) {
  const [first, second] = pair;
  const names = Object.keys(first.fields);
  const repeated = names.filter((name) => first.fields[name] === second.fields[name]);
  const cell = (hex = "") => (
    <td>
      <code title={hex}>{abbreviate(hex, DIGITS)}</code>
    </td>
  );

  return (
    <div className="stack tight">
      <table className="signatures small">
        <caption>
          <strong>{title}</strong> <span className="muted">{formatBytes(first.bytes)} each</span>
        </caption>
        <thead>
          <tr className="muted">
            <th scope="col">Field</th>
            <th scope="col">First</th>
            <th scope="col">Second</th>
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name} data-tone={repeated.includes(name) ? "warning" : undefined}>
              <th scope="row">
                {name}
                {repeated.includes(name) && " (same)"}
              </th>
              {cell(first.fields[name])}
              {cell(second.fields[name])}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="row small">
        <span className="muted">Verdicts</span>
        <VerdictBadge status={first.status} />
        <VerdictBadge status={second.status} />
      </p>
      <p>{conclusionOf(pair, repeated)}</p>
    </div>
  );
}
