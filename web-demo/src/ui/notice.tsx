import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { asSentence, asWarning } from "../lib/format.js";
import { factsOf } from "../lib/problem.js";
import type { Tone } from "../lib/vocabulary.js";
import { Button } from "./button.js";

const ICONS = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  title?: string;
  /** For one that appears as the result of something. */
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Notice({ tone = "neutral", title, role, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** The cause and the fix. It shows nothing if there is no error. */
export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  if (!error) return null;
  const { message, hint } = factsOf(error);
  return (
    <Notice tone="danger" role="alert" title={asSentence(message)}>
      {hint && <p>{asSentence(hint)}</p>}
      {onRetry && (
        <Button isCompact onClick={onRetry}>
          Try again
        </Button>
      )}
    </Notice>
  );
}

/** The `warnings` of a reply. `group` is the one that the whole page is about. */
export function Warnings({ warnings, group }: { warnings: readonly string[]; group?: string }) {
  return [...new Set(warnings)].map((warning) => (
    <Notice key={warning} tone="warning">
      {asWarning(warning, group)}
    </Notice>
  ));
}
