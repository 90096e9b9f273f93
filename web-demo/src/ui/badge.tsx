import type { Group, VerdictStatus } from "@anonattest/api";
import type { ReactNode } from "react";
import { GROUP_STATUSES, type Tone, VERDICTS } from "../lib/vocabulary.js";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function VerdictBadge({ status }: { status: VerdictStatus }) {
  const { name, tone } = VERDICTS[status];
  return <Badge tone={tone}>{name}</Badge>;
}

export function GroupBadge({ status }: Pick<Group, "status">) {
  const { name, tone } = GROUP_STATUSES[status];
  return <Badge tone={tone}>{name}</Badge>;
}
