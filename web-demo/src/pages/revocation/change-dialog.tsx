/** What revoking, lifting and pruning share: a confirmation, and then the truth about the result. */

import type { ListChange } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import { type ReactNode, useState } from "react";
import { formatCount, formatNumber } from "../../lib/format.js";
import { faultOfLine, lineOf } from "../../lib/typed.js";
import { LISTS } from "../../lib/vocabulary.js";
import { Button } from "../../ui/button.js";
import { Dialog, DialogActions, FormFooter } from "../../ui/dialog.js";
import { TextField } from "../../ui/fields.js";
import { Notice, Warnings } from "../../ui/notice.js";
import { toast } from "../../ui/toast.js";
import { useDialogChange } from "../../ui/use-dialog-change.js";

interface ChangeDialogProps {
  title: string;
  lead: ReactNode;
  /** The words on the button that confirms. */
  action: string;
  /** What is said of a list that has changed, and of one that has not. */
  outcomes: { changed: string; unchanged: string };
  takesReason?: boolean;
  change(client: Client, reason: string | undefined): Promise<ListChange[]>;
  onChanged?: ((change: ListChange) => void) | undefined;
  onClose(): void;
  children: ReactNode;
}

function stateOf({ group, list, changed, version, count }: ListChange): string {
  const entries = formatCount(count, "entry", "entries");
  return `The ${LISTS[list].name} of ${group} is ${changed ? "now" : "still"} at version ${formatNumber(version)}, with ${entries}.`;
}

export function ChangeDialog(props: ChangeDialogProps) {
  const { title, lead, action, outcomes, takesReason = true, onChanged, onClose } = props;
  const [text, setText] = useState("");
  const fault = faultOfLine("reason", text);
  const outcomeOf = ({ changed }: ListChange) => (changed ? outcomes.changed : outcomes.unchanged);

  const request = useDialogChange(action, async (client, isOpen) => {
    const changes = await props.change(client, lineOf(text));
    for (const change of changes) onChanged?.(change);
    const isPlain = changes.every(({ changed, warnings }) => changed && warnings.length === 0);
    if (isOpen() && (!isPlain || changes.length > 1)) return changes;
    for (const change of changes) toast(`${outcomeOf(change)} ${stateOf(change)}`);
    if (isOpen()) onClose();
    return undefined;
  });
  const results = request.data;

  return (
    <Dialog {...{ title, onClose }} isReadFirst lead={!results && lead}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (results) onClose();
          else if (!fault && !request.isPending) request.mutate();
        }}
      >
        {results ? (
          <>
            {results.map((result) => (
              <Notice
                key={result.group}
                role="status"
                tone={result.changed ? "good" : "neutral"}
                title={outcomeOf(result)}
              >
                <p>{stateOf(result)}</p>
              </Notice>
            ))}
            <Warnings warnings={results.flatMap(({ warnings }) => warnings)} />
            <DialogActions>
              <Button type="submit" variant="primary" autoFocus>
                Done
              </Button>
            </DialogActions>
          </>
        ) : (
          <div className="stack">
            {props.children}
            {takesReason && (
              <TextField
                label="Reason"
                isOptional
                hint="For the audit log. It is not published."
                error={fault}
                value={text}
                onChange={setText}
              />
            )}
            <FormFooter error={request.error}>
              <Button onClick={onClose}>{request.isPending ? "Leave it running" : "Cancel"}</Button>
              <Button type="submit" variant="danger" isBusy={request.isPending}>
                {action}
              </Button>
            </FormFooter>
          </div>
        )}
      </form>
    </Dialog>
  );
}
