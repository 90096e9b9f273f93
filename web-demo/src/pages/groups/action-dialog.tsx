import type { Client } from "@anonattest/client";
import type { ReactNode } from "react";
import { FormDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { useDialogChange } from "../../ui/use-dialog-change.js";

interface ActionDialogProps {
  title: string;
  lead: ReactNode;
  action: string;
  isDangerous?: boolean;
  /** From `useChecks`, if it has fields. */
  ifSound?(submit: () => void): () => void;
  /** It gives the words of the toast. It may go to another page only while the dialog `isOpen`. */
  change(client: Client, isOpen: () => boolean): Promise<string>;
  onClose(): void;
  children?: ReactNode;
}

/** Confirms one short change, and closes when that is made. */
export function ActionDialog({ change, ifSound, children, ...dialog }: ActionDialogProps) {
  const request = useDialogChange(dialog.action, async (client, isOpen) => {
    toast(await change(client, isOpen));
    if (isOpen()) dialog.onClose();
  });
  const submit = () => request.mutate();
  return (
    <FormDialog
      {...dialog}
      isBusy={request.isPending}
      error={request.error}
      onSubmit={ifSound?.(submit) ?? submit}
    >
      {children}
    </FormDialog>
  );
}
