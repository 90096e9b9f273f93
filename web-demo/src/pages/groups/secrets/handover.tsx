import { useEffect, useSyncExternalStore } from "react";
import { useBackend, useIsAdmin } from "../../../backend/backend.js";
import { useRefresh } from "../../../backend/queries.js";
import { formatCount, formatNumber } from "../../../lib/format.js";
import { Button } from "../../../ui/button.js";
import { Dialog, DialogActions } from "../../../ui/dialog.js";
import { ErrorNotice, Notice } from "../../../ui/notice.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { endHandover, type Pending, tryToLeave, usePending } from "./pending.js";
import { SaveKeys, SaveTokens } from "./saving.js";

function HandoverDialog({ pending }: { pending: Pending }) {
  const { kind, batch, groupName, hasTriedToLeave } = pending;
  const { phase, error } = useSyncExternalStore(batch.subscribe, () => batch.state);
  const { wanted } = batch.order;
  const made = batch.items.length;
  const hasEnded = phase === "ended";
  const isWarning = hasTriedToLeave && batch.isAtRisk;

  const { client } = useBackend();
  const refresh = useRefresh();
  useEffect(() => {
    if (hasEnded) refresh();
  }, [hasEnded, refresh]);

  const share = `${formatNumber(made)} of ${formatCount(wanted, kind)}`;
  const label = phase === "stopping" ? `${share}. Finishing the request under way…` : share;
  const progress = { label, fraction: made / wanted };
  return (
    <Dialog
      title={hasEnded && made > 0 ? `Save the ${kind}${made > 1 ? "s" : ""}` : `Making ${kind}s`}
      lead={`The authority keeps no copy, so this is the only time that you can save ${wanted > 1 ? "them" : "it"}.`}
      onClose={tryToLeave}
    >
      {!hasEnded && <TaskStatus task={{ progress, error, cancel: () => batch.stop() }} />}
      <ErrorNotice error={error} />
      {hasEnded && made > 0 && (
        <>
          <Notice
            role="status"
            tone={made < wanted ? "neutral" : "good"}
            title={`Made ${made < wanted ? share : formatCount(made, kind)} for ${groupName}.`}
          >
            {made < wanted && "These are valid."}
          </Notice>
          {pending.kind === "key" ? <SaveKeys {...pending} /> : <SaveTokens {...pending} />}
        </>
      )}
      {isWarning && (
        <Notice tone="warning" role="alert" title={`These ${kind}s are not saved`}>
          <p>If you leave now, they are lost for good.</p>
          <Button isCompact variant="danger" onClick={endHandover}>
            Discard them
          </Button>
        </Notice>
      )}
      {hasEnded && (
        <DialogActions>
          {made < wanted && (
            <Button onClick={() => batch.run(client)}>
              {made > 0 ? "Make the rest" : "Try again"}
            </Button>
          )}
          <Button onClick={tryToLeave}>Done</Button>
        </DialogActions>
      )}
    </Dialog>
  );
}

/** Shows the pending batch, and does not let it go unsaved without a warning. */
export function Handover() {
  const pending = usePending();
  return useIsAdmin() && pending ? <HandoverDialog pending={pending} /> : null;
}
