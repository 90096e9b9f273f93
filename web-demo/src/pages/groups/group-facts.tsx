import { CURVE_NAMES, type Group } from "@anonattest/api";
import { Link } from "react-router";
import { writeBasename } from "../../lib/basename.js";
import { formatNumber } from "../../lib/format.js";
import { groupPath } from "../../lib/paths.js";
import { SCHEME_NAMES } from "../../lib/vocabulary.js";
import { CopyButton, Hex } from "../../ui/copy.js";
import { Facts } from "../../ui/facts.js";
import { Card } from "../../ui/page.js";
import { ExactTime } from "../../ui/time.js";
import { hashName } from "./choices.js";

function Basename({ bytes }: { bytes: Uint8Array }) {
  const { form, text } = writeBasename(bytes);
  return (
    <span className="copyable">
      <span>
        <code>{text}</code> {form === "hex" && <span className="muted">(in hex)</span>}
      </span>
      <CopyButton text={text} what="basename" />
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
            <Basename bytes={basename} />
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
