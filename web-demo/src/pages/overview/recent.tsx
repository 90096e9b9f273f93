import { Inbox } from "lucide-react";
import { Link } from "react-router";
import { useRead } from "../../backend/queries.js";
import { describeEvent } from "../../lib/audit-events.js";
import { revocationPath } from "../../lib/paths.js";
import { VerdictBadge } from "../../ui/badge.js";
import { ButtonLink } from "../../ui/button.js";
import { Card } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { RelativeTime } from "../../ui/time.js";

const LATEST = { limit: 6 };

export function RecentAttestations() {
  const query = useRead("listAttestations", LATEST, { isLive: true });
  return (
    <Card title="Latest attestations" lead="The group and the verdict, never the device">
      <Await query={query} what="the attestations">
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={Inbox} title="None is kept" />
          ) : (
            <ol className="feed">
              {items.map(({ id, status, group, at }) => (
                <li key={id}>
                  <span className="row">
                    <VerdictBadge status={status} />
                    <Link to={revocationPath(group, "attestations")}>{group}</Link>
                  </span>
                  <RelativeTime at={at} />
                </li>
              ))}
            </ol>
          )
        }
      </Await>
    </Card>
  );
}

/** There is a group, so the log has an entry. */
export function RecentEvents() {
  const query = useRead("listAudit", LATEST, { isLive: true });
  return (
    <Card
      title="Recent events"
      lead="Changes to the store"
      actions={
        <ButtonLink to="/audit" variant="quiet" isCompact>
          Show all
        </ButtonLink>
      }
    >
      <Await query={query} what="the events">
        {({ items }) => (
          <ol className="feed">
            {items.map((entry) => (
              <li key={entry.sequence}>
                <span>
                  {describeEvent(entry)}{" "}
                  {entry.group && <span className="muted">· {entry.group}</span>}
                </span>
                <RelativeTime at={entry.at} />
              </li>
            ))}
          </ol>
        )}
      </Await>
    </Card>
  );
}
