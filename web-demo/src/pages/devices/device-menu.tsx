import type { Group } from "@anonattest/api";
import { Ban, Ellipsis, KeyRound, Trash2 } from "lucide-react";
import { useState } from "react";
import { type FleetDevice, takesAttestations } from "../../fleet/device.js";
import { Menu, type MenuItem } from "../../ui/menu.js";
import { EvidenceDialog } from "./evidence-dialog.js";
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
  const [open, setOpen] = useState<Choice>();
  const onClose = () => setOpen(undefined);
  const item = (choice: Choice, label: string, icon: typeof Ban): MenuItem => ({
    ...{ label, icon, isDangerous: choice === "remove" },
    onSelect: () => setOpen(choice),
  });
  const isMember = device.isEnrolled && group !== undefined;

  function dialogOf(choice: Choice) {
    if (choice === "remove") return <RemoveDialog devices={[device]} onClose={onClose} />;
    if (!group) return null;
    if (choice === "leak") return <LeakDialog {...{ device, group, onClose, onRevoked }} />;
    return <EvidenceDialog by={choice} {...{ device, group, onClose, onRevoked }} />;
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
        {!isCompact && "Actions"}
      </Menu>
      {open && dialogOf(open)}
    </>
  );
}
