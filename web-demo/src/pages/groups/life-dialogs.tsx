/** The confirmations of what changes a whole group. */

import type { Group } from "@anonattest/api";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useGroups } from "../../backend/queries.js";
import { groupPath } from "../../lib/paths.js";
import { faultOfLine, lineOf } from "../../lib/typed.js";
import { useChecks } from "../../lib/use-checks.js";
import { TextField } from "../../ui/fields.js";
import { Notice } from "../../ui/notice.js";
import { ActionDialog } from "./action-dialog.js";
import { faultOfName, suggestSuccessor } from "./names.js";

export interface GroupDialogProps {
  group: Group;
  onClose(): void;
}

export function RolloverDialog({ group: { name, scheme }, onClose }: GroupDialogProps) {
  const groups = useGroups().data ?? [];
  const navigate = useNavigate();
  const [text, setText] = useState(() => suggestSuccessor(name, groups));
  const successor = text.trim();
  const { errors, ifSound } = useChecks({ successor: faultOfName(successor, groups) });
  return (
    <ActionDialog
      {...{ ifSound, onClose }}
      title="Roll this group over?"
      lead="This creates a successor with the same settings and a new key. It starts with no members and no revocations, and this group goes on working."
      action="Roll over"
      change={async (client, isOpen) => {
        await client.createSuccessor({ name, successor });
        if (isOpen()) navigate(groupPath(successor));
        return `Created ${successor}. Each device needs a fresh token to join it.`;
      }}
    >
      <TextField
        label="Successor’s name"
        error={errors.successor}
        value={text}
        onChange={setText}
      />
      <Notice title="No device moves by itself. Next, you must:">
        <ol className="next-steps">
          <li>Give each device that you still trust a token of the successor.</li>
          <li>Export the successor to your verifiers.</li>
          <li>
            Disable {scheme === "epid" && "or revoke "}this group once its devices have moved.
          </li>
        </ol>
      </Notice>
    </ActionDialog>
  );
}

const SWITCHES = {
  disableGroup: {
    action: "Disable",
    lead: "No device can enrol or attest here until you enable it again. No list changes, so verifiers that work from its files go on accepting its members.",
  },
  enableGroup: {
    action: "Enable",
    lead: "Its devices can attest here again, except those that are revoked.",
  },
};

export function SwitchDialog({ group: { name, status }, onClose }: GroupDialogProps) {
  // It must not turn round if someone else makes the same change meanwhile.
  const [operation] = useState<keyof typeof SWITCHES>(
    status === "disabled" ? "enableGroup" : "disableGroup",
  );
  const { action, lead } = SWITCHES[operation];
  const [reason, setReason] = useState("");
  const { errors, ifSound } = useChecks({ reason: faultOfLine("reason", reason) });
  return (
    <ActionDialog
      {...{ action, lead, ifSound, onClose }}
      title={`${action} this group?`}
      isDangerous={operation === "disableGroup"}
      change={async (client) => {
        await client[operation]({ name, reason: lineOf(reason) });
        return `${action}d ${name}.`;
      }}
    >
      <TextField
        label="Reason"
        isOptional
        hint="For the audit log."
        error={errors.reason}
        value={reason}
        onChange={setReason}
      />
    </ActionDialog>
  );
}

export function RemoveDialog({ group: { name, basename }, onClose }: GroupDialogProps) {
  const navigate = useNavigate();
  return (
    <ActionDialog
      title="Remove this group?"
      lead="Its key, lists and attestations are forgotten here, and its devices can no longer attest. Nothing changes for its issuer."
      action="Remove"
      isDangerous
      change={async (client, isOpen) => {
        await client.removeGroup({ name });
        if (isOpen()) navigate("/groups", { replace: true });
        return `Removed ${name}.`;
      }}
      onClose={onClose}
    >
      <Notice tone="danger" title="This cannot be undone.">
        Export the group first if you may want it again
        {basename && ", or want to keep the pseudonyms that you revoked"}.
      </Notice>
    </ActionDialog>
  );
}
