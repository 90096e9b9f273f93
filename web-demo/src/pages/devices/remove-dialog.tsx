import { useNavigate } from "react-router";
import type { FleetDevice } from "../../fleet/device.js";
import { formatCount } from "../../lib/format.js";
import { useTask } from "../../lib/use-task.js";
import { FormDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { useFleet } from "./use-fleet.js";

export function RemoveDialog({ devices, onClose }: { devices: FleetDevice[]; onClose(): void }) {
  const { fleet, reread } = useFleet();
  const navigate = useNavigate();
  const task = useTask();
  const ids = devices.map(({ id }) => id);
  const what = ids.length === 1 ? ids[0] : formatCount(ids.length, "device");

  async function remove() {
    await fleet.remove(ids);
    navigate("/devices", { replace: true });
    await reread();
    onClose();
    toast(`Removed ${what}.`);
    // The button that opened this has gone with its device.
    requestAnimationFrame(() => document.querySelector("h1")?.focus());
  }

  return (
    <FormDialog
      title={`Remove ${what}?`}
      action="Remove"
      isDangerous
      isBusy={task.progress !== undefined}
      error={task.error}
      onSubmit={() => task.run("Removing", remove)}
      onClose={onClose}
    >
      <p>
        A device’s key and flash are deleted from this browser, and this cannot be undone. It is not
        revoked: its group still counts it, and a downloaded copy of its key still works.
      </p>
    </FormDialog>
  );
}
