import { CURVE_NAMES, type Group, type VerdictStatus } from "@anonattest/api";
import type { Accelerator } from "@anonattest/device-sim";
import { Send } from "lucide-react";
import { useIsAdmin } from "../../backend/backend.js";
import type { FleetDevice, Outcome } from "../../fleet/device.js";
import { asSentence } from "../../lib/format.js";
import { VERDICTS } from "../../lib/vocabulary.js";
import { VerdictBadge } from "../../ui/badge.js";
import { Button } from "../../ui/button.js";
import { ChoiceField } from "../../ui/fields.js";
import { Notice } from "../../ui/notice.js";
import { Card } from "../../ui/page.js";
import { TaskStatus } from "../../ui/task-status.js";
import { RelativeTime } from "../../ui/time.js";
import { acceleratorsFor } from "./accelerators.js";
import type { Firmware } from "./use-firmware.js";

const SELF_REFUSAL =
  "One of its signatures is on the SigRL. It cannot prove that it did not make that one, so it sent nothing, and the verifier has no record of the attempt.";

const LINKING = "This group has a basename, so it can link that member’s attestations.";

const REASONS: Partial<Record<VerdictStatus, string>> = {
  valid: "It learnt that an unrevoked member of the group signed, but not which.",
  "revoked-key":
    "The device signed as usual, since it never sees the PrivRL. The verifier tried each key on that list, and one of them made this signature.",
  "revoked-pseudonym":
    "The device signed as usual, since it never sees the VerifierRL. Its pseudonym under the group’s basename is on that list.",
  "revoked-group": "The device signed as usual, but its whole group is on the GroupRL.",
};

function Verdict({ outcome, group }: { outcome: Outcome; group: Group }) {
  const { at, status, explanation, attestation } = outcome;
  const { name, tone } = VERDICTS[status];
  const verifier = status === "valid" ? "the verifier accepted it" : "the verifier refused it";
  return (
    <Notice tone={tone} title={`${name}: ${attestation ? verifier : "the device refused to sign"}`}>
      <p>
        {attestation ? (REASONS[status] ?? asSentence(explanation)) : SELF_REFUSAL}
        {status === "valid" && group.basename && ` ${LINKING}`}
      </p>
      <p className="small">
        On the firmware, <RelativeTime at={at} />
      </p>
    </Notice>
  );
}

type ResultProps = Pick<AttestCardProps, "device" | "group"> & Pick<Firmware, "mishap">;

/** Only the firmware’s own verdict is shown as this card’s result. */
function Result({ device: { last, isEnrolled }, group, mishap }: ResultProps) {
  if (mishap === "failed") return null;
  if (mishap === "stopped") {
    return (
      <Notice title="The run was stopped">
        <p>That cut the device’s power. Its flash is intact, so it can run again.</p>
      </Notice>
    );
  }
  if (last?.signedOn === "firmware") return <Verdict outcome={last} group={group} />;
  if (last) {
    return (
      <p className="muted">
        Its last attestation ran on the WebAssembly core, not on this firmware:{" "}
        <VerdictBadge status={last.status} /> <RelativeTime at={last.at} />
      </p>
    );
  }
  return (
    <p className="muted">
      {isEnrolled ? "It has not attested yet." : "It joins its group before it first attests."}
    </p>
  );
}

interface AttestCardProps {
  device: FleetDevice;
  group: Group;
  firmware: Firmware;
  accelerator: Accelerator;
  onAccelerator(accelerator: Accelerator): void;
}

export function AttestCard(props: AttestCardProps) {
  const { device, group, firmware, accelerator, onAccelerator } = props;
  const isAdmin = useIsAdmin();
  const task = firmware.taskOf("start", "attest");
  const accelerators = acceleratorsFor(group.curve);
  const origin =
    device.enrolsOn === "core"
      ? "Its flash holds this device’s key, so it is the same member as in the fleet."
      : "It makes its own key, and joins over its UART.";
  return (
    <Card
      title="Firmware"
      lead={`The real Pico image, on a simulated Cortex-M0+. ${origin}`}
      actions={
        isAdmin && (
          <Button
            variant="primary"
            icon={Send}
            disabled={firmware.isBusy}
            onClick={() => firmware.run("attest")}
          >
            Attest
          </Button>
        )
      }
    >
      {accelerators.length > 1 ? (
        <div className="accelerators">
          <ChoiceField
            label="Accelerator"
            value={accelerator}
            options={accelerators}
            onChange={onAccelerator}
          />
        </div>
      ) : (
        <p className="muted">
          No accelerator serves {CURVE_NAMES[group.curve]}, so the processor does it all, which
          takes a while to simulate.
        </p>
      )}
      <TaskStatus task={task} />
      <div role="status">
        {!task.progress && <Result {...{ device, group }} mishap={firmware.mishap} />}
      </div>
      {!isAdmin && <p className="muted small">A read-only token cannot attest.</p>}
    </Card>
  );
}
