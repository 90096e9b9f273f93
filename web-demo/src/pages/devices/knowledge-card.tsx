import type { Group } from "@anonattest/api";
import type { Identity } from "@anonattest/device-sim";
import { Cpu, Eye, PenLine } from "lucide-react";
import { useId } from "react";
import { basenameOf, type FleetDevice, READING } from "../../fleet/device.js";
import { formatCount } from "../../lib/format.js";
import { Basename } from "../../ui/basename.js";
import { Button } from "../../ui/button.js";
import { Hex } from "../../ui/copy.js";
import { Facts } from "../../ui/facts.js";
import { Card } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { TaskStatus } from "../../ui/task-status.js";
import { SignaturePairView } from "./signature-pair.js";
import type { Firmware } from "./use-firmware.js";

interface KnowledgeCardProps {
  device: FleetDevice;
  group: Group;
  firmware: Firmware;
}

function describeSigRl(identity: Identity | undefined): string | undefined {
  if (!identity?.sigRl) return undefined;
  const { version, entries } = identity.sigRl;
  return `Version ${version}, with ${formatCount(entries, "entry", "entries")}`;
}

export function KnowledgeCard({ device, group, firmware }: KnowledgeCardProps) {
  const { comparison, identity } = firmware;
  const id = useId();
  const basename = <Basename bytes={basenameOf(group)} />;
  const shared = {
    Group: <Hex value={group.id} what="group id" digits={16} />,
    Message: <code>{READING}</code>,
  };

  return (
    <Card
      title="Who knows what"
      lead="The firmware signs one message twice without a basename, and twice with one. A verifier in this browser checks them against the group’s lists, and nothing is logged."
      actions={
        <Button icon={PenLine} disabled={firmware.isBusy} onClick={() => firmware.run("compare")}>
          Sign and compare
        </Button>
      }
    >
      <TaskStatus task={firmware.taskOf("compare")} />
      <div className="knowledge">
        <section className="stack" aria-labelledby={`${id}-device`} data-tone="accent">
          <h3 id={`${id}-device`} className="row">
            <Cpu /> What the device knows
          </h3>
          <Facts
            facts={{
              ...shared,
              Identity: <strong>{device.id}</strong>,
              "Secret key": "32 bytes in its flash. No command reads it.",
              Credential: "The issuer’s signature on that key. It is blinded afresh each time.",
              Basename: <>It may sign under {basename}, and refuses any other.</>,
              SigRL: describeSigRl(identity),
              Signatures: comparison && "It made all four.",
            }}
          />
        </section>
        <section className="stack" aria-labelledby={`${id}-verifier`} data-tone="good">
          <h3 id={`${id}-verifier`} className="row">
            <Eye /> What the verifier sees
          </h3>
          <Facts facts={{ ...shared, Identity: "Some member of the group" }} />
          {comparison ? (
            <div className="columns">
              <SignaturePairView title="Without a basename" pair={comparison.withoutBasename} />
              <SignaturePairView title="With a basename" pair={comparison.withBasename} />
            </div>
          ) : (
            <Empty icon={PenLine} title="No signatures yet">
              Choose “Sign and compare” to see four real ones, field by field.
            </Empty>
          )}
        </section>
      </div>
    </Card>
  );
}
