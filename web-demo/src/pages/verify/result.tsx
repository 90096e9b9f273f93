import type { VerdictStatus } from "@anonattest/api";
import { useState } from "react";
import { formatCount } from "../../lib/format.js";
import { LIST_KINDS } from "../../lib/vocabulary.js";
import { VerdictBadge } from "../../ui/badge.js";
import { Hex } from "../../ui/copy.js";
import { Facts } from "../../ui/facts.js";
import { Notice } from "../../ui/notice.js";
import { Tabs } from "../../ui/tabs.js";
import { CheckList } from "./check-list.js";
import { caveatsOf, checksOf } from "./checks.js";
import { conclusionOf } from "./conclusion.js";
import type { Outcome } from "./outcome.js";
import type { Notes } from "./use-notes.js";

const ORDINALS = ["First", "Second"] as const;

interface ResultProps {
  outcome: Outcome;
  notes: Notes;
  /** The files that were dropped, and are in no field yet. */
  unplaced: number;
}

export function Result({ outcome, notes, unplaced }: ResultProps) {
  const { setup, failure, verdicts } = outcome;
  const { name, tone, sentences } = conclusionOf(outcome);
  const firstFault = verdicts.findIndex(({ status }) => status !== "valid");
  const decisive = Math.max(firstFault, 0);
  const [shown, setShown] = useState(decisive);
  const isPair = verdicts.length > 1;
  const caveats = verdicts[decisive] ? caveatsOf(setup, verdicts[decisive]) : [];
  if (unplaced > 0)
    caveats.push(
      `${formatCount(unplaced, "file")} that you gave had no field, and played no part.`,
    );
  const pseudonyms = verdicts.flatMap(({ pseudonym }, index) => {
    const label = isPair ? `${ORDINALS[index]} pseudonym` : "Pseudonym";
    const hex = pseudonym && (
      <Hex key={label} value={pseudonym} what={label.toLowerCase()} digits={16} />
    );
    return hex ? [[label, hex] as const] : [];
  });
  const counts = Object.fromEntries(LIST_KINDS.map((kind) => [kind, notes[kind]?.report?.count]));
  const result = failure ?? verdicts[shown];
  const checks = result && <CheckList label="Checks" checks={checksOf(setup, result, counts)} />;

  return (
    <>
      <div className="verify-verdict" data-tone={tone}>
        <h3>{name}</h3>
        {sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
      {caveats.length > 0 && (
        <Notice tone="warning">
          {caveats.map((caveat) => (
            <p key={caveat}>{caveat}</p>
          ))}
        </Notice>
      )}
      {pseudonyms.length > 0 && <Facts facts={Object.fromEntries(pseudonyms)} />}
      {isPair ? (
        <Tabs
          label="Checks of"
          value={String(shown)}
          onChange={(value) => setShown(Number(value))}
          tabs={verdicts.map(({ status }, index) => ({
            value: String(index),
            label: (
              <>
                {ORDINALS[index]} <VerdictBadge status={status as VerdictStatus} />
              </>
            ),
          }))}
        >
          {checks}
        </Tabs>
      ) : (
        checks
      )}
    </>
  );
}
