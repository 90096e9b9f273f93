import type { Group } from "@anonattest/api";
import { ListChecks, ScrollText } from "lucide-react";
import { Link } from "react-router";
import { formatCount, formatNumber } from "../../lib/format.js";
import { auditPath, revocationPath } from "../../lib/paths.js";
import { LIST_KINDS, LISTS } from "../../lib/vocabulary.js";
import { ButtonLink } from "../../ui/button.js";
import { Card } from "../../ui/page.js";
import { RelativeTime } from "../../ui/time.js";

export function GroupLists({ group: { name, lists } }: { group: Group }) {
  const present = LIST_KINDS.flatMap((kind) => (lists[kind] ? { kind, ...lists[kind] } : []));
  return (
    <Card title="Revocation lists">
      {present.length === 0 && (
        <p className="muted">It was imported without lists, so no member is revoked.</p>
      )}
      <ul className="group-lists">
        {present.map(({ kind, count, version, publishedAt }) => (
          <li key={kind} className="row spread">
            <div>
              <Link to={revocationPath(name, kind)}>{LISTS[kind].name}</Link>
              <p className="muted small">Revoked {LISTS[kind].holds.toLowerCase()}</p>
            </div>
            <div>
              {formatCount(count, "entry", "entries")}
              <p className="muted small">
                Version {formatNumber(version)}, <RelativeTime at={publishedAt} />
              </p>
            </div>
          </li>
        ))}
      </ul>
      <div className="row">
        <ButtonLink isCompact icon={ListChecks} to={revocationPath(name, "attestations")}>
          Attestations
        </ButtonLink>
        <ButtonLink isCompact icon={ScrollText} to={auditPath(name)}>
          Audit entries
        </ButtonLink>
      </div>
    </Card>
  );
}
