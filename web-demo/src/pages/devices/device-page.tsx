import type { Group } from "@anonattest/api";
import { Cpu, PowerOff } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useParams, useSearchParams } from "react-router";
import { useIsAdmin } from "../../backend/backend.js";
import { canAttest, type FleetDevice, groupOf } from "../../fleet/device.js";
import { GROUP_STATUSES } from "../../lib/vocabulary.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { acceleratorOf } from "./accelerators.js";
import { AttestCard } from "./attest-card.js";
import { CostCard } from "./cost-card.js";
import { DeviceMenu } from "./device-menu.js";
import { DeviceBadges, GroupLink } from "./device-status.js";
import { KnowledgeCard } from "./knowledge-card.js";
import { UartCard } from "./uart-card.js";
import { useFirmware } from "./use-firmware.js";
import { useRoster } from "./use-fleet.js";

function Bench({ device, group }: { device: FleetDevice; group: Group }) {
  const [query, setQuery] = useSearchParams();
  const accelerator = acceleratorOf(query.get("accelerator"), group.curve).value;
  const firmware = useFirmware(device.id, group, accelerator);
  const start = useEffectEvent(() => void firmware.run("start"));
  useEffect(() => start(), []);

  return (
    <>
      <div className="columns">
        <AttestCard
          {...{ device, group, firmware, accelerator }}
          onAccelerator={(accelerator) => setQuery({ accelerator }, { replace: true })}
        />
        <CostCard costs={device.costs} curve={group.curve} />
      </div>
      <KnowledgeCard {...{ device, group, firmware }} />
      <UartCard log={firmware.log} />
    </>
  );
}

function whyIdle(group: Group | undefined): string {
  if (!group) return "Its group is no longer in this store.";
  if (group.status === "active") return "It has yet to enrol, which a read-only token cannot do.";
  return `Its group is ${GROUP_STATUSES[group.status].name.toLowerCase()}, and so does not answer it.`;
}

export function DevicePage() {
  const { id = "" } = useParams();
  const isAdmin = useIsAdmin();
  const roster = useRoster();
  const { devices = [], groups = [] } = roster.data ?? {};
  const device = devices.find((other) => other.id === id);
  const group = device && groupOf(device, groups);

  function contents() {
    if (!device) {
      return (
        <Card>
          <Empty icon={Cpu} title="This browser has no such device">
            A simulated device is kept only in the browser that added it. It may have been removed.
          </Empty>
        </Card>
      );
    }
    if (canAttest(device, group) && (isAdmin || device.isEnrolled)) {
      return <Bench {...{ device, group }} />;
    }
    return (
      <Card>
        <Empty icon={PowerOff} title="This device cannot run now">
          {whyIdle(groupOf(device, groups))}
        </Empty>
      </Card>
    );
  }

  return (
    <Page
      key={id}
      title={device || !roster.data ? id : "Device not found"}
      back={{ to: "/devices", label: "Devices" }}
      status={device && <DeviceBadges device={device} />}
      lead={device && <GroupLink {...{ device, groups }} />}
      actions={device && isAdmin && <DeviceMenu {...{ device, group }} />}
    >
      <Await query={roster} what="the device">
        {contents}
      </Await>
    </Page>
  );
}
