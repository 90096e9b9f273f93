import type { Group } from "@anonattest/api";
import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import type { FleetDevice, Outcome } from "../../fleet/device.js";
import { type CopiedKey, wipeKey } from "../../fleet/keys.js";
import { download } from "../../lib/download.js";
import { formatBytes } from "../../lib/format.js";
import { useTask } from "../../lib/use-task.js";
import { VerdictBadge } from "../../ui/badge.js";
import { Button } from "../../ui/button.js";
import { Dialog, DialogActions } from "../../ui/dialog.js";
import { Notice } from "../../ui/notice.js";
import { TaskStatus } from "../../ui/task-status.js";
import { RevokeDialog } from "../revocation/revoke-dialog.js";
import { useFleet } from "./use-fleet.js";

interface LeakDialogProps {
  device: FleetDevice;
  group: Group;
  onClose(): void;
  onRevoked(): void;
}

/** Copies the key, and has an impostor attest with it. The copy is wiped when the dialog goes. */
function useLeak(device: FleetDevice, group: Group) {
  const { fleet, reread } = useFleet();
  const task = useTask();
  const { run } = task;
  const [victim] = useState({ device, group });
  const [copy, setCopy] = useState<CopiedKey>();
  const [impostor, setImpostor] = useState<Outcome>();

  useEffect(() => {
    run("Copying the key", async ({ signal, report }) => {
      setCopy(await fleet.leak(victim.device, victim.group, signal).finally(reread));
      report({ label: "An impostor is attesting with the copy" });
      setImpostor(await fleet.impersonate(victim.device, victim.group, signal));
    });
  }, [run, fleet, reread, victim]);
  useEffect(() => () => copy && wipeKey(copy), [copy]);
  return { task, copy, impostor };
}

function Impostor({ status }: Outcome) {
  const isAccepted = status === "valid";
  return (
    <Notice
      role="status"
      tone={isAccepted ? "warning" : "neutral"}
      title={
        isAccepted
          ? "Anyone with this key can now sign as the device."
          : "The copy is refused here."
      }
    >
      <p>
        An impostor has just tried to attest with it: <VerdictBadge status={status} />.{" "}
        {isAccepted
          ? "No verifier can tell the two apart, and revoking the key shuts out both."
          : "It still recognises the device’s signatures, and passes any verifier that lacks the revocation."}
      </p>
    </Notice>
  );
}

export function LeakDialog({ device, group, onClose, onRevoked }: LeakDialogProps) {
  const { task, copy, impostor } = useLeak(device, group);
  const [isRevoking, setRevoking] = useState(false);
  if (copy && isRevoking) {
    return <RevokeDialog target={{ by: "key", ...copy }} {...{ group, onClose, onRevoked }} />;
  }

  const source = device.enrolsOn === "core" ? "its storage" : "its flash, as a debug probe would";
  return (
    <Dialog
      title={`The key of ${device.id} has leaked`}
      lead={`Someone has read it from ${source}.`}
      onClose={onClose}
    >
      <TaskStatus task={task} />
      {impostor && <Impostor {...impostor} />}
      {copy && (
        <div className="row">
          {Object.entries(copy).map(([part, bytes]) => (
            <Button
              key={part}
              icon={Download}
              onClick={() => download(`${device.id}.${part}`, bytes)}
            >
              Download the {part} ({formatBytes(bytes.length)})
            </Button>
          ))}
        </div>
      )}
      <DialogActions>
        <Button onClick={onClose}>Leave it</Button>
        <Button variant="danger" disabled={!copy} onClick={() => setRevoking(true)}>
          Revoke the key…
        </Button>
      </DialogActions>
    </Dialog>
  );
}
