import { AppWindow, Eraser } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import type { Backend } from "../backend/backend.js";
import { Button, ButtonLink } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";
import { Card, Page } from "../ui/page.js";
import { Empty, Loading } from "../ui/states.js";
import { Shell } from "./shell.js";

const EraseDialog = lazy(() => import("./erase-dialog.js"));

interface Opening {
  backend?: Backend;
  isInOtherTab?: boolean;
  error?: unknown;
}

/** A page claims the store once, however often React mounts it. */
let opened: Promise<Backend> | undefined;

function Unavailable({ isInOtherTab, error }: Opening) {
  if (error) {
    return (
      <Page title="The demo cannot run here">
        <ErrorNotice error={error} onRetry={() => location.reload()} />
      </Page>
    );
  }
  if (!isInOtherTab) return <Loading what="the demo" />;
  return (
    <Page title="The demo is open in another tab">
      <Card>
        <Empty
          icon={AppWindow}
          title="Only one tab can use its database"
          actions={<ButtonLink to="/verify">Verify a signature meanwhile</ButtonLink>}
        >
          Go back to the other tab, or close it. This one will then carry on by itself, with all
          your data.
        </Empty>
      </Card>
    </Page>
  );
}

/** Over a store in this browser. */
export function DemoConsole() {
  const [opening, setOpening] = useState<Opening>({});
  const [isErasing, setErasing] = useState(false);
  useEffect(() => {
    opened ??= import("../backend/tab/index.js").then(({ openTabBackend }) =>
      openTabBackend(() => setOpening({ isInOtherTab: true })),
    );
    opened.then(
      (backend) => setOpening({ backend }),
      (error) => setOpening({ error }),
    );
  }, []);

  return (
    <>
      <Shell
        backend={opening.backend}
        withoutStore={<Unavailable {...opening} />}
        who="Demo"
        where="Everything stays in this browser"
        exit={
          opening.backend && (
            <Button variant="quiet" isCompact icon={Eraser} onClick={() => setErasing(true)}>
              Erase data
            </Button>
          )
        }
      />
      <Suspense>{isErasing && <EraseDialog onClose={() => setErasing(false)} />}</Suspense>
    </>
  );
}
