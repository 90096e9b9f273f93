import type { Group, ListEntry, ListKind } from "@anonattest/api";
import { Undo2 } from "lucide-react";
import { useState } from "react";
import { useIsAdmin } from "../../../backend/backend.js";
import { formatNumber } from "../../../lib/format.js";
import { LISTS } from "../../../lib/vocabulary.js";
import { Button } from "../../../ui/button.js";
import { Hex } from "../../../ui/copy.js";
import { Dialog, DialogActions } from "../../../ui/dialog.js";
import { Facts } from "../../../ui/facts.js";
import { ExactTime } from "../../../ui/time.js";
import { whyFixed } from "../obstacles.js";
import { LiftDialog } from "./removal-dialogs.js";

const CONTENTS: Record<ListKind, string> = {
  privRl: "Its bytes are the member’s secret. The list has published it, so it cannot be lifted.",
  sigRl: "Its bytes are the two points B and K of a signature. They do not show who made it.",
  verifierRl: "Its bytes are a member’s pseudonym under the group’s basename.",
  groupRl: "Its bytes are the id of a group.",
};

interface EntryDialogProps {
  list: ListKind;
  entry: ListEntry;
  /** The group that the entry is about. A GroupRL may name one that is not here. */
  owner: Group | undefined;
  onClose(): void;
}

export function EntryDialog({ list, entry, owner, onClose }: EntryDialogProps) {
  const { id, index, reason, revokedAt, version } = entry;
  const [isLifting, setLifting] = useState(false);
  const canLift = useIsAdmin() && list !== "privRl" && owner && !whyFixed(owner, list);
  if (isLifting && owner) return <LiftDialog {...{ list, onClose }} group={owner} entry={id} />;
  return (
    <Dialog
      title={`Entry ${formatNumber(index)} of the ${LISTS[list].name}`}
      lead={CONTENTS[list]}
      onClose={onClose}
    >
      <Facts
        facts={{
          Group: owner?.name ?? "None of this CA’s that is here",
          Id: <Hex value={id} what="entry’s id" />,
          Bytes: <Hex value={entry.entry} what="entry’s bytes" />,
          Reason: reason ?? (revokedAt ? "None was given" : "Unknown: the list was made elsewhere"),
          Revoked: revokedAt && <ExactTime at={revokedAt} />,
          "Added in": version !== undefined && `Version ${formatNumber(version)}`,
        }}
      />
      {canLift && (
        <DialogActions>
          <Button icon={Undo2} onClick={() => setLifting(true)}>
            Lift the revocation
          </Button>
        </DialogActions>
      )}
    </Dialog>
  );
}
