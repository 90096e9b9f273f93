import type { Group } from "@anonattest/api";
import { useState } from "react";
import { useNavigate } from "react-router";
import { IS_SERVED } from "../../backend/backend.js";
import { MOST_DEVICES, type Runtime } from "../../fleet/device.js";
import { formatCount } from "../../lib/format.js";
import { Problem } from "../../lib/problem.js";
import { countOf, faultOfCount } from "../../lib/typed.js";
import { useChecks } from "../../lib/use-checks.js";
import { type TaskContext, useTask } from "../../lib/use-task.js";
import { schemeOnCurve } from "../../lib/vocabulary.js";
import { FormDialog } from "../../ui/dialog.js";
import { ChoiceField, SelectField, TextField } from "../../ui/fields.js";
import { Notice } from "../../ui/notice.js";
import { TaskStatus } from "../../ui/task-status.js";
import { toast } from "../../ui/toast.js";
import { useFleet } from "./use-fleet.js";

const USUAL_COUNT = 5;

const RUNTIMES = [
  {
    value: "core",
    label: "WebAssembly core",
    hint: "Quick. Opening a device loads its key into a simulated Pico.",
  },
  {
    value: "firmware",
    label: "Pico firmware",
    hint: "One device, whose firmware makes its own key and joins as you watch.",
  },
] as const;

interface AddDialogProps {
  /** Those that take members. */
  groups: Group[];
  /** How many devices there are. */
  kept: number;
  onClose(): void;
}

export function AddDialog({ groups, kept, onClose }: AddDialogProps) {
  const { fleet, reread } = useFleet();
  const navigate = useNavigate();
  const task = useTask();
  const room = MOST_DEVICES - kept;
  const [name, setName] = useState<string>();
  const [runtime, setRuntime] = useState<Runtime>("core");
  const [count, setCount] = useState(String(Math.min(USUAL_COUNT, room)));
  const { errors, ifSound } = useChecks({
    count: runtime === "core" && room > 0 ? faultOfCount(count, room) : undefined,
  });
  const newest = groups.toSorted((one, other) => other.createdAt.localeCompare(one.createdAt))[0];
  const group = name === undefined ? newest : groups.find((other) => other.name === name);

  async function enrolMany(group: Group, total: number, { signal, report }: TaskContext) {
    let added = 0;
    try {
      for (; added < total && !signal.aborted; added++) {
        report({ label: `${added} of ${total} enrolled`, fraction: added / total });
        await fleet.enrol(await fleet.add(group, "core"), group);
      }
    } finally {
      await reread();
      if (added > 0) toast(`Enrolled ${formatCount(added, "device")} in ${group.name}.`);
    }
    // Once it is cancelled, the open dialog may be another.
    if (!signal.aborted) onClose();
  }

  async function add(context: TaskContext) {
    if (!group) throw new Problem("that group no longer takes members", "choose another");
    if (runtime === "core") return enrolMany(group, countOf(count), context);
    const { id } = await fleet.add(group, runtime);
    await reread();
    if (!context.signal.aborted) navigate(`/devices/${id}`);
  }

  return (
    <FormDialog
      title="Add devices"
      lead="Each gets an enrolment token, makes its own secret and joins."
      action="Enrol"
      isBusy={task.progress !== undefined}
      onSubmit={ifSound(() => room > 0 && task.run("Enrolling", add))}
      onClose={onClose}
    >
      <SelectField
        label="Group"
        value={group?.name ?? ""}
        options={groups.map(({ name, basename, ...rest }) => ({
          value: name,
          label: `${name} (${schemeOnCurve(rest)}${basename ? ", with a basename" : ""})`,
        }))}
        onChange={setName}
      />
      <ChoiceField label="Enrol on" value={runtime} options={RUNTIMES} onChange={setRuntime} />
      {runtime === "core" && room > 0 && (
        <TextField
          label="How many"
          inputMode="numeric"
          hint={`Up to ${room}${kept > 0 ? ` more, for ${MOST_DEVICES} in all` : ""}.`}
          error={errors.count}
          value={count}
          onChange={setCount}
        />
      )}
      {room <= 0 && (
        <Notice tone="danger" title={`This browser already keeps ${MOST_DEVICES} devices.`}>
          Remove some to make room.
        </Notice>
      )}
      {IS_SERVED && (
        <Notice tone="warning" title="They become real members of this group.">
          Their keys are kept unencrypted in this browser, also after you sign out, and verifiers
          accept them like any other. Use a group made for trials.
        </Notice>
      )}
      <TaskStatus task={task} />
    </FormDialog>
  );
}
