import { eraseDemoStore } from "../backend/tab/index.js";
import { eraseDemoFleet } from "../fleet/database.js";
import { useTask } from "../lib/use-task.js";
import { FormDialog } from "../ui/dialog.js";

export default function EraseDialog({ onClose }: { onClose(): void }) {
  const task = useTask();
  const erase = async () => {
    await eraseDemoFleet();
    await eraseDemoStore();
    history.replaceState(null, "", "#/");
    location.reload();
  };
  return (
    <FormDialog
      title="Erase the demo’s data?"
      action="Erase everything"
      isDangerous
      isBusy={task.progress !== undefined}
      error={task.error}
      onSubmit={() => task.run("Erasing", erase)}
      onClose={onClose}
    >
      <p>
        Its groups, keys, lists, devices and logs are deleted from this browser. This cannot be
        undone. Files that you downloaded still verify.
      </p>
    </FormDialog>
  );
}
