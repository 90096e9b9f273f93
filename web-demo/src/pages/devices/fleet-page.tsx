import type { Group } from "@anonattest/api";
import { Cpu, Plus } from "lucide-react";
import { useRef, useState } from "react";
import { useIsAdmin } from "../../backend/backend.js";
import { takesMembers } from "../../fleet/device.js";
import { Button, ButtonLink } from "../../ui/button.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { AddDialog } from "./add-dialog.js";
import { FleetCard } from "./fleet-card.js";
import { useRoster } from "./use-fleet.js";

const OTHER_MEMBERS =
  "This page holds only devices simulated in this browser. The store’s members, such as a sample fleet or real devices, are anonymous: they cannot be listed or opened.";

function NoDevices({ groups, onAdd }: { groups: Group[]; onAdd(): void }) {
  const others = groups.some(({ members }) => members > 0) && <>{OTHER_MEMBERS} </>;
  if (!useIsAdmin()) {
    return (
      <Empty icon={Cpu} title="This browser keeps no devices">
        {others}
        Enrolling a device adds a member to a group, which a read-only token cannot do.
      </Empty>
    );
  }
  if (!groups.some(takesMembers)) {
    return (
      <Empty
        icon={Cpu}
        title="Devices need a group to join"
        actions={
          <>
            <ButtonLink to="/groups" variant="primary">
              Create a group
            </ButtonLink>
            {groups.length === 0 && <ButtonLink to="/">Take the tour</ButtonLink>}
          </>
        }
      >
        {others}
        {groups.length === 0
          ? "There is none yet. The tour makes one, with three devices."
          : "None here takes members: a group must be active, and not imported."}
      </Empty>
    );
  }
  return (
    <Empty
      icon={Cpu}
      title={others ? "No devices in this browser" : "No devices yet"}
      actions={<Button onClick={onAdd}>Add your first devices</Button>}
    >
      {others}
      Those that you add really enrol and attest. Their keys are kept in this browser.
    </Empty>
  );
}

export function FleetPage() {
  const roster = useRoster();
  const isAdmin = useIsAdmin();
  const [isAdding, setAdding] = useState(false);
  const openGroups = roster.data?.groups.filter(takesMembers) ?? [];
  const addButton = useRef<HTMLButtonElement>(null);
  function add() {
    // The dialog returns the focus here, since the empty state's button will have gone.
    addButton.current?.focus();
    setAdding(true);
  }

  return (
    <Page
      title="Devices"
      lead="Simulated devices that really enrol, attest, leak a key and get revoked. Open one to run it on the Raspberry Pi Pico’s firmware."
      actions={
        isAdmin &&
        openGroups.length > 0 && (
          <Button ref={addButton} variant="primary" icon={Plus} onClick={add}>
            Add devices
          </Button>
        )
      }
    >
      <Await query={roster} what="the devices">
        {({ devices, groups }) => (
          <>
            {devices.length > 0 ? (
              <FleetCard {...{ devices, groups }} />
            ) : (
              <Card>
                <NoDevices groups={groups} onAdd={add} />
              </Card>
            )}
            {isAdding && (
              <AddDialog
                groups={openGroups}
                kept={devices.length}
                onClose={() => setAdding(false)}
              />
            )}
          </>
        )}
      </Await>
    </Page>
  );
}
