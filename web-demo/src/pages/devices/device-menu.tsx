import type { Group } from "@anonattest/api";
import { Ban, Ellipsis, KeyRound, Trash2 } from "lucide-react";
import { useState } from "react";
import { type FleetDevice, takesAttestations } from "../../fleet/device.js";
import { Dialog } from "../../ui/dialog.js";
import { Menu, type MenuItem } from "../../ui/menu.js";
import { RevokeDialog } from "../revocation/revoke-dialog.js";
import { LeakDialog } from "./leak-dialog.js";
import { RemoveDialog } from "./remove-dialog.js";

type Choice = "leak" | "signature" | "pseudonym" | "remove";

interface DeviceMenuProps {
  device: FleetDevice;
  group: Group | undefined;
  /** In a row of the fleet. */
  isCompact?: boolean;
  onRevoked?: (() => void) | undefined;
}

/** What can befall a device, with the dialogs of each. */
export function DeviceMenu({ device, group, isCompact, onRevoked = () => {} }: DeviceMenuProps) {
  // The evidence is fixed when it is chosen, since the device may go on attesting.
  const [open, setOpen] = useState<{ choice: Choice; attestation: string | undefined }>();
  const onClose = () => setOpen(undefined);
  const item = (choice: Choice, label: string, icon: typeof Ban): MenuItem => ({
    ...{ label, icon, isDangerous: choice === "remove" },
    onSelect: () => setOpen({ choice, attestation: device.evidence }),
  });
  const isMember = device.isEnrolled && group !== undefined;

  function dialogOf({ choice, attestation }: NonNullable<typeof open>) {
    if (choice === "remove") return <RemoveDialog devices={[device]} onClose={onClose} />;
    if (!group) return null;
    if (choice === "leak") return <LeakDialog {...{ device, group, onClose, onRevoked }} />;
    if (attestation) {
      const target = { by: choice, attestation };
      return <RevokeDialog {...{ group, target, onClose, onRevoked }} />;
    }
    return (
      <Dialog title="This device has no valid attestation" onClose={onClose}>
        <p>
          Its {choice} is taken from one. Have it attest first, or leak its key and revoke that.
        </p>
      </Dialog>
    );
  }

  return (
    <>
      <Menu
        icon={Ellipsis}
        isCompact={isCompact}
        aria-label={isCompact ? `More for ${device.id}` : undefined}
        items={[
          isMember && takesAttestations(group) && item("leak", "Leak key", KeyRound),
          isMember && !!group.lists.sigRl && item("signature", "Revoke by signature", Ban),
          isMember && !!group.lists.verifierRl && item("pseudonym", "Revoke by pseudonym", Ban),
          item("remove", "Remove", Trash2),
        ]}
      >
        {!isCompact && "More"}
      </Menu>
      {open && dialogOf(open)}
    </>
  );
}
