import { QueryClientProvider } from "@tanstack/react-query";
import { Compass } from "lucide-react";
import { type DragEvent, type ReactNode, Suspense, useRef, useState } from "react";
import { Route, Routes } from "react-router";
import { type Backend, BackendContext } from "../backend/backend.js";
import { createQueryClient } from "../backend/queries.js";
import { ButtonLink } from "../ui/button.js";
import { Card, Page } from "../ui/page.js";
import { Empty, Loading } from "../ui/states.js";
import { PageBoundary } from "./page-boundary.js";
import { PAGES } from "./pages.js";
import { Sidebar, type SidebarProps } from "./sidebar.js";
import "./shell.css";

interface ShellProps extends SidebarProps {
  backend: Backend | undefined;
  /** Stands in for the pages that need the store, while there is no `backend`. */
  withoutStore?: ReactNode;
}

function NotFound() {
  return (
    <Page title="Page not found">
      <Card>
        <Empty
          icon={Compass}
          title="Nothing is at this address"
          actions={<ButtonLink to="/">Go to the overview</ButtonLink>}
        />
      </Card>
    </Page>
  );
}

/** A file that misses its field would otherwise be opened in place of the console. */
function refuseDrop(event: DragEvent): void {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
}

export function Shell({ backend, withoutStore, ...sidebar }: ShellProps) {
  const [queryClient] = useState(createQueryClient);
  const main = useRef<HTMLElement>(null);
  return (
    <BackendContext value={backend}>
      <QueryClientProvider client={queryClient}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only turns a default off */}
        <div className="shell" onDragOver={refuseDrop} onDrop={refuseDrop}>
          <Sidebar {...sidebar} onSkip={() => main.current?.focus()} />
          <main ref={main} tabIndex={-1}>
            <Routes>
              {PAGES.map(({ path, name, Component, isStandalone }) => (
                <Route
                  key={path}
                  path={path === "/" ? path : `${path}/*`}
                  element={
                    <PageBoundary key={path} title={name}>
                      <Suspense fallback={<Loading what="the page" />}>
                        {backend || isStandalone ? <Component /> : withoutStore}
                      </Suspense>
                    </PageBoundary>
                  }
                />
              ))}
              <Route path="*" element={<NotFound />} />
            </Routes>
          </main>
        </div>
      </QueryClientProvider>
    </BackendContext>
  );
}
