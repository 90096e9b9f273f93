import type { Group } from "@anonattest/api";
import { Ban, Pause, Play, RefreshCw, Settings2, Trash2 } from "lucide-react";
import { useState } from "react";
import { Menu, type MenuItem } from "../../ui/menu.js";
import { RevokeDialog } from "../revocation/revoke-dialog.js";
import {
  type GroupDialogProps,
  RemoveDialog,
  RolloverDialog,
  SwitchDialog,
} from "./life-dialogs.js";

const DIALOGS = {
  rollover: RolloverDialog,
  switch: SwitchDialog,
  remove: RemoveDialog,
  revoke: (props: GroupDialogProps) => <RevokeDialog {...props} target={{ by: "group" }} />,
};

export function ManageMenu({ group }: { group: Group }) {
  const { status, imported, successor, scheme } = group;
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const item = (dialog: keyof typeof DIALOGS, look: Omit<MenuItem, "onSelect">) => ({
    ...look,
    onSelect: () => setOpen(dialog),
  });
  const isOwn = !imported && status !== "held";
  const canRevoke = isOwn && scheme === "epid" && status !== "revoked";
  const items = [
    isOwn && !successor && item("rollover", { label: "Roll over", icon: RefreshCw }),
    status === "active" && item("switch", { label: "Disable", icon: Pause }),
    status === "disabled" && item("switch", { label: "Enable", icon: Play }),
    canRevoke && item("revoke", { label: "Revoke the group", icon: Ban, isDangerous: true }),
    imported && item("remove", { label: "Remove", icon: Trash2, isDangerous: true }),
  ];
  const Dialog = open && DIALOGS[open];
  return (
    <>
      {items.some(Boolean) && (
        <Menu icon={Settings2} items={items}>
          Manage
        </Menu>
      )}
      {Dialog && <Dialog group={group} onClose={() => setOpen(undefined)} />}
    </>
  );
}
