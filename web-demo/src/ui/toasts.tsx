/** The corner in which toasts appear. It is loaded with the first of them. */

import { Toast } from "@base-ui/react/toast";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { Button } from "./button.js";

/** In place of the library's dialog: a toast asks for nothing. */
const AS_STATUS = { role: "status", "aria-modal": undefined };

const FAILURE = "failure";

const manager = Toast.createToastManager();

function ToastList() {
  return Toast.useToastManager().toasts.map((item) => (
    <Toast.Root key={item.id} toast={item} className="toast" {...AS_STATUS}>
      {item.type === FAILURE ? <CircleAlert /> : <CircleCheck />}
      <Toast.Description />
      <Toast.Close
        aria-hidden={false}
        render={<Button variant="quiet" isCompact icon={X} aria-label="Dismiss" />}
      />
    </Toast.Root>
  ));
}

const root = createRoot(document.body.appendChild(document.createElement("div")));
flushSync(() =>
  root.render(
    <Toast.Provider toastManager={manager} limit={2}>
      <Toast.Viewport className="toasts">
        <ToastList />
      </Toast.Viewport>
    </Toast.Provider>,
  ),
);

export function show(description: string, isFailure: boolean): void {
  manager.add({ description, ...(isFailure && { type: FAILURE, timeout: 0 }) });
}
