import {
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleSlash,
  CircleX,
  type LucideIcon,
} from "lucide-react";
import type { Tone } from "../../lib/vocabulary.js";
import { Badge } from "../../ui/badge.js";
import type { Check, State } from "./checks.js";

const LOOKS: Record<State, { name: string; tone: Tone; Icon: LucideIcon }> = {
  passed: { name: "Passed", tone: "good", Icon: CircleCheck },
  failed: { name: "Failed", tone: "danger", Icon: CircleX },
  "not reached": { name: "Not reached", tone: "neutral", Icon: CircleDashed },
  "not given": { name: "Not given", tone: "neutral", Icon: CircleMinus },
  "not applicable": { name: "Not applicable", tone: "neutral", Icon: CircleSlash },
};

export function CheckList({ label, checks }: { label: string; checks: Check[] }) {
  return (
    <ol className="verify-rows" aria-label={label}>
      {checks.map(({ step, name, state, detail }) => {
        const { tone, Icon, name: outcome } = LOOKS[state];
        return (
          <li key={step} data-tone={tone}>
            <Icon />
            <strong>{name}</strong>
            <Badge tone={tone}>{outcome}</Badge>
            {detail && <p className="muted small">{detail}</p>}
          </li>
        );
      })}
    </ol>
  );
}
