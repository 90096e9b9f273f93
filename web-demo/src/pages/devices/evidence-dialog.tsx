import type { Group, LoggedAttestation } from "@anonattest/api";
import { useState } from "react";
import { useRead } from "../../backend/queries.js";
import type { FleetDevice, Outcome } from "../../fleet/device.js";
import { Button } from "../../ui/button.js";
import { Dialog, DialogActions } from "../../ui/dialog.js";
import { RevokeDialog } from "../revocation/revoke-dialog.js";

interface EvidenceDialogProps {
  by: "signature" | "pseudonym";
  device: FleetDevice;
  group: Group;
  onClose(): void;
  onRevoked(): void;
}

/** Any entry of the log shows for how long the authority keeps them. */
function isKept({ at }: Outcome, sample: LoggedAttestation | undefined): boolean {
  if (!sample) return false;
  return Date.now() - at < Date.parse(sample.expiresAt) - Date.parse(sample.at);
}

/** Revokes a device by its last valid attestation, or says why it cannot. */
export function EvidenceDialog({ by, device, group, onClose, onRevoked }: EvidenceDialogProps) {
  // The device may go on attesting meanwhile.
  const [evidence] = useState(device.lastValid);
  const log = useRead("listAttestations", { name: group.name, limit: 1 });
  if (!log.isFetchedAfterMount) return null;
  if (evidence?.attestation && (!log.data || isKept(evidence, log.data.items[0]))) {
    const target = { by, attestation: evidence.attestation };
    return <RevokeDialog {...{ group, target, onClose, onRevoked }} />;
  }
  return (
    <Dialog title="There is no attestation to revoke it by" onClose={onClose}>
      <p>
        The {by} is taken from a valid attestation in the log, and{" "}
        {evidence ? "the authority no longer keeps its last one" : `${device.id} has made none`}.
        Have it attest first, or leak its key and revoke that.
      </p>
      <DialogActions>
        <Button onClick={onClose}>Back</Button>
      </DialogActions>
    </Dialog>
  );
}
