/** What stands in for data that is on its way, absent, or out of reach. */

import type { LucideIcon } from "lucide-react";
import { createContext, type ReactNode, useContext } from "react";
import { factsOf } from "../lib/problem.js";
import { Button, Spinner } from "./button.js";
import { ErrorNotice } from "./notice.js";

export function Loading({ what }: { what: string }) {
  return (
    <div className="placeholder muted" role="status">
      <Spinner />
      Loading {what}…
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

export function Empty({ icon: Icon, title, children, actions }: EmptyProps) {
  return (
    <div className="placeholder">
      <span className="placeholder-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

interface AwaitProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  /** Such as "the groups". */
  what: string;
  children(data: Data): ReactNode;
}

/** The message that an outer `Await` is showing. */
const ShownError = createContext<string | undefined>(undefined);

/** Gives a test of whether an outer `Await` already shows an error. */
export function useIsShown(): (error: unknown) => boolean {
  const shown = useContext(ShownError);
  return (error) => Boolean(error) && factsOf(error).message === shown;
}

/** If a later read fails, the last data stays, under the error. A page shows one outage once. */
export function Await<Data>({ query, what, children }: AwaitProps<Data>) {
  const { data, error, refetch } = query;
  const shown = useContext(ShownError);
  const message = error ? factsOf(error).message : undefined;
  const isRepeat = message === shown && data !== undefined;
  return (
    <ShownError value={message ?? shown}>
      {!isRepeat && <ErrorNotice error={error} onRetry={() => refetch()} />}
      {data === undefined ? !error && <Loading what={what} /> : children(data)}
    </ShownError>
  );
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

export function LoadMore({ query }: { query: Paged }) {
  if (!query.hasNextPage) return null;
  return (
    <Button isBusy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
}
