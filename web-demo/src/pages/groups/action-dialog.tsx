import type { Client } from "@anonattest/client";
import type { ReactNode } from "react";
import { useChange } from "../../backend/queries.js";
import { FormDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";

interface ActionDialogProps {
  title: string;
  lead: ReactNode;
  action: string;
  isDangerous?: boolean;
  /** From `useChecks`, if it has fields. */
  ifSound?(submit: () => void): () => void;
  /** It gives the words of the toast, if there is to be one. */
  change(client: Client): Promise<string | undefined>;
  onClose(): void;
  children?: ReactNode;
}

/** Confirms one short change, and closes when that is made. */
export function ActionDialog({ change, ifSound, children, ...dialog }: ActionDialogProps) {
  const request = useChange(change);
  const onSuccess = (done: string | undefined) => {
    if (done) toast(done);
    dialog.onClose();
  };
  const submit = () => request.mutate(undefined, { onSuccess });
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
