import type { Group } from "@anonattest/api";
import { Pause, Repeat, Send, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useBackend, useIsAdmin } from "../../backend/backend.js";
import { canAttest, type FleetDevice, groupOf, readyDevices } from "../../fleet/device.js";
import { formatCount } from "../../lib/format.js";
import { useTask } from "../../lib/use-task.js";
import { Button, ButtonLink } from "../../ui/button.js";
import { ErrorNotice } from "../../ui/notice.js";
import { Card } from "../../ui/page.js";
import { useIsShown } from "../../ui/states.js";
import { type Column, Table } from "../../ui/table.js";
import { TaskStatus } from "../../ui/task-status.js";
import { DeviceMenu } from "./device-menu.js";
import { DeviceBadges, GroupLink, LastVerdict } from "./device-status.js";
import { keepAttesting, type Pace, pauseAttesting, usePace } from "./pace.js";
import { RemoveDialog } from "./remove-dialog.js";
import { useFleet } from "./use-fleet.js";

interface Roster {
  devices: FleetDevice[];
  groups: Group[];
}

function useAttesting({ devices, groups }: Roster) {
  const { fleet, reread } = useFleet();
  const all = useTask();
  const [busy, setBusy] = useState<readonly string[]>([]);
  const [error, setError] = useState<unknown>();
  const ready = readyDevices(devices, groups);

  async function attestOne(device: FleetDevice, group: Group) {
    setError(undefined);
    setBusy((ids) => [...ids, device.id]);
    await fleet.attest(device, group).catch(setError);
    await reread();
    setBusy((ids) => ids.filter((id) => id !== device.id));
  }

  const attestAll = () =>
    all.run("Attesting", async ({ signal, report }) => {
      for (const [done, { device, group }] of ready.entries()) {
        report({ label: `${done} of ${ready.length} attested`, fraction: done / ready.length });
        await fleet.attest(device, group, signal).finally(reread);
      }
    });

  return { all, busy, error, isAnyReady: ready.length > 0, attestOne, attestAll };
}

function PaceButton({ disabled }: { disabled: boolean }) {
  const backend = useBackend();
  const { reread } = useFleet();
  const { isRunning } = usePace();
  return (
    <Button
      icon={isRunning ? Pause : Repeat}
      disabled={disabled && !isRunning}
      onClick={() => (isRunning ? pauseAttesting() : keepAttesting(backend, reread))}
    >
      {isRunning ? "Pause" : "Keep attesting"}
    </Button>
  );
}

function leadOf({ isRunning, isWaiting }: Pace, count: number, isAdmin: boolean): string {
  if (isWaiting) return "Waiting for the server. They go on attesting as soon as it answers.";
  if (isRunning) return "About one attests each second, also while you are on other pages.";
  const use = isAdmin
    ? "Here they sign with the WebAssembly core, for speed."
    : "Your token is read-only, so it cannot add, attest, revoke or remove them.";
  return `${formatCount(count, "device")}. ${use}`;
}

export function FleetCard({ devices, groups }: Roster) {
  const isShown = useIsShown();
  const unlessShown = (error: unknown) => (isShown(error) ? undefined : error);
  const isAdmin = useIsAdmin();
  const pace = usePace();
  const { all, busy, error, isAnyReady, attestOne, attestAll } = useAttesting({ devices, groups });
  const [isRemoving, setRemoving] = useState(false);

  function actionsOf(device: FleetDevice) {
    const group = groupOf(device, groups);
    const attest = () => canAttest(device, group) && attestOne(device, group);
    const isInCore = device.enrolsOn === "core";
    return (
      <div className="row device-actions">
        {isInCore ? (
          <Button
            isCompact
            icon={Send}
            aria-label={`Attest ${device.id}`}
            disabled={!canAttest(device, group)}
            isBusy={busy.includes(device.id)}
            onClick={attest}
          >
            Attest
          </Button>
        ) : (
          <ButtonLink isCompact to={device.id}>
            Open to attest
          </ButtonLink>
        )}
        <DeviceMenu {...{ device, group }} isCompact onRevoked={isInCore ? attest : undefined} />
      </div>
    );
  }

  const columns: (Column<FleetDevice> | false)[] = [
    {
      header: "Device",
      cell: (device) => (
        <span className="row">
          <Link to={device.id}>{device.id}</Link>
          <DeviceBadges device={device} />
        </span>
      ),
    },
    { header: "Group", cell: (device) => <GroupLink {...{ device, groups }} /> },
    { header: "Last verdict", cell: (device) => <LastVerdict device={device} /> },
    isAdmin && { header: "Actions", isHeaderHidden: true, fit: "end", cell: actionsOf },
  ];

  return (
    <Card
      title="Fleet"
      lead={leadOf(pace, devices.length, isAdmin)}
      actions={
        isAdmin && (
          <>
            <Button
              icon={Send}
              disabled={!isAnyReady}
              isBusy={all.progress !== undefined}
              onClick={attestAll}
            >
              Attest all
            </Button>
            <PaceButton disabled={!isAnyReady} />
            <Button icon={Trash2} aria-label="Remove all" onClick={() => setRemoving(true)} />
          </>
        )
      }
    >
      <TaskStatus task={{ ...all, error: unlessShown(all.error) }} />
      <ErrorNotice error={unlessShown(error)} />
      <Table label="Devices" columns={columns} rows={devices} keyOf={({ id }) => id} />
      {isRemoving && <RemoveDialog devices={devices} onClose={() => setRemoving(false)} />}
    </Card>
  );
}
