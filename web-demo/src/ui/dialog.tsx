import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { recoverFocus } from "../lib/focus.js";
import { Button } from "./button.js";
import { ErrorNotice } from "./notice.js";

interface DialogProps {
  title: string;
  lead?: ReactNode;
  /** It begins at its top and not in its first field, where a stray Enter would submit it. */
  isReadFirst?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** It is open for as long as it is rendered. A stray click beside it loses nothing. */
export function Dialog({ title, lead, isReadFirst, onClose, children }: DialogProps) {
  // The button that opened it may have gone.
  useEffect(() => recoverFocus, []);
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="dialog-backdrop" />
        <Base.Viewport className="dialog-viewport">
          <Base.Popup className="card dialog" initialFocus={isReadFirst || firstField}>
            <header>
              <div>
                <Base.Title>{title}</Base.Title>
                {lead && <Base.Description className="muted">{lead}</Base.Description>}
              </div>
              <Button variant="quiet" isCompact icon={X} aria-label="Close" onClick={onClose} />
            </header>
            {children}
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  );
}

function firstField(): HTMLElement | true {
  const fields = ".dialog :is(input.input, select, textarea, .file-zone button)";
  return document.querySelector<HTMLElement>(fields) ?? true;
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="row dialog-actions">{children}</div>;
}

/** A form's error and its buttons. */
export function FormFooter({ error, children }: { error: unknown; children: ReactNode }) {
  return (
    <div className="stack dialog-footer">
      <ErrorNotice error={error} />
      <DialogActions>{children}</DialogActions>
    </div>
  );
}

interface FormDialogProps extends DialogProps {
  /** The words on the button that submits. */
  action: string;
  isDangerous?: boolean;
  isBusy?: boolean;
  error?: unknown;
  onSubmit(): void;
}

export function FormDialog(props: FormDialogProps) {
  const { action, isDangerous, isBusy, error, onSubmit, children, ...dialog } = props;
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        <FormFooter error={error}>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={isDangerous ? "danger" : "primary"} isBusy={isBusy}>
            {action}
          </Button>
        </FormFooter>
      </form>
    </Dialog>
  );
}
