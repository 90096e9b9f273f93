import { CURVE_NAMES, type Group } from "@anonattest/api";
import { Link } from "react-router";
import { writeBasename } from "../../lib/basename.js";
import { formatNumber } from "../../lib/format.js";
import { groupPath } from "../../lib/paths.js";
import { hashName, SCHEME_NAMES } from "../../lib/vocabulary.js";
import { Basename } from "../../ui/basename.js";
import { CopyButton, Hex } from "../../ui/copy.js";
import { Facts } from "../../ui/facts.js";
import { Card } from "../../ui/page.js";
import { ExactTime } from "../../ui/time.js";

function CopyableBasename({ bytes }: { bytes: Uint8Array }) {
  return (
    <span className="copyable">
      <Basename bytes={bytes} />
      <CopyButton text={writeBasename(bytes).text} what="basename" />
    </span>
  );
}

export function GroupFacts({ group }: { group: Group }) {
  const { id, caFingerprint, basename, imported, successor } = group;
  return (
    <Card title="Details">
      <Facts
        facts={{
          Scheme: SCHEME_NAMES[group.scheme],
          Curve: CURVE_NAMES[group.curve],
          Hash: hashName(group.hash),
          Basename: basename ? (
            <CopyableBasename bytes={basename} />
          ) : (
            "None, so attestations are unlinkable"
          ),
          Members: !imported && (
            <>
              {formatNumber(group.members)} <span className="muted">(revoked ones included)</span>
            </>
          ),
          "Group id": <Hex value={id} what="group id" />,
          "CA fingerprint": caFingerprint ? (
            <Hex value={caFingerprint} what="CA fingerprint" />
          ) : (
            "No CA"
          ),
          [imported ? "Imported" : "Created"]: <ExactTime at={group.createdAt} />,
          Successor: successor && <Link to={groupPath(successor)}>{successor}</Link>,
        }}
      />
    </Card>
  );
}
