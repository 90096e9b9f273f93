import type { Group } from "@anonattest/api";
import { Link } from "react-router";
import { type FleetDevice, groupOf } from "../../fleet/device.js";
import { groupPath } from "../../lib/paths.js";
import { SCHEME_NAMES, schemeOnCurve } from "../../lib/vocabulary.js";
import { Badge, GroupBadge, VerdictBadge } from "../../ui/badge.js";
import { RelativeTime } from "../../ui/time.js";

export function DeviceBadges({ device }: { device: FleetDevice }) {
  return (
    <>
      {device.enrolsOn === "firmware" && <Badge tone="accent">Firmware only</Badge>}
      {!device.isEnrolled && <Badge>Not enrolled yet</Badge>}
      {device.isLeaked && <Badge tone="warning">Key leaked</Badge>}
    </>
  );
}

export function GroupLink({ device, groups }: { device: FleetDevice; groups: Group[] }) {
  const { name, scheme } = device.group;
  const group = groupOf(device, groups);
  return (
    <span className="row">
      {group ? <Link to={groupPath(name)}>{name}</Link> : name}
      <span className="muted small">{group ? schemeOnCurve(group) : SCHEME_NAMES[scheme]}</span>
      {group ? group.status !== "active" && <GroupBadge {...group} /> : <Badge>Gone</Badge>}
    </span>
  );
}

export function LastVerdict({ device: { last } }: { device: FleetDevice }) {
  if (!last) return <span className="muted">None yet</span>;
  return (
    <span className="row">
      <VerdictBadge status={last.status} />
      <span className="muted small">
        {!last.attestation && "Refused to sign, "}
        <RelativeTime at={last.at} />
      </span>
    </span>
  );
}
