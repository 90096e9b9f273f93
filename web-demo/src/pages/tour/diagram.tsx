import { ArrowDown, Cpu, KeyRound, ShieldCheck } from "lucide-react";
import type { Tone } from "../../lib/vocabulary.js";

interface DiagramProps {
  issuer?: Tone;
  devices?: readonly { name: string; tone: Tone }[];
  verifier?: Tone;
  verdict?: string;
}

const SAMPLE = ["Lamp", "Meter", "Lock"].map((name) => ({ name, tone: "accent" as const }));

function Flow({ children }: { children: string }) {
  return (
    <p className="diagram-flow muted small">
      <ArrowDown /> {children}
    </p>
  );
}

/** The three parties. A neutral one has not taken part yet. */
export function Diagram(props: DiagramProps) {
  const { issuer = "accent", devices = SAMPLE, verifier = "good" } = props;
  const { verdict = "Sees a genuine member, but not which" } = props;
  return (
    <figure className="diagram" aria-label="The issuer, its devices and a verifier">
      <div className="party" data-tone={issuer}>
        <KeyRound />
        <strong>Issuer</strong>
        <span className="small">Admits and revokes members</span>
      </div>
      <Flow>A credential for each</Flow>
      <div className="diagram-group">
        {devices.map(({ name, tone }) => (
          <div key={name} className="party small" data-tone={tone}>
            <Cpu />
            {name}
          </div>
        ))}
      </div>
      <Flow>“I am one of this group”</Flow>
      <div className="party" data-tone={verifier}>
        <ShieldCheck />
        <strong>Verifier</strong>
        <span className="small">{verdict}</span>
      </div>
    </figure>
  );
}
