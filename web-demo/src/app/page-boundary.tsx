import { Component, type ReactNode } from "react";
import { factsOf, Problem } from "../lib/problem.js";
import { ErrorNotice } from "../ui/notice.js";
import { Page } from "../ui/page.js";

/** Browsers tell a failed import from other errors only in words. */
const FAILED_IMPORT = /dynamically imported module|importing a module script|preload CSS/i;

function problemOf(message: string): Problem {
  if (FAILED_IMPORT.test(message)) {
    const hint = "the server is away, or has been upgraded: check the connection, and try again";
    return new Problem("this page did not load", hint);
  }
  const hint = `reload it, and if that does not help, report this: ${message}`;
  return new Problem("this page cannot be shown", hint);
}

/** A page that fails to load, as after an upgrade of the server, leaves the others working. */
export class PageBoundary extends Component<{ title: string; children: ReactNode }> {
  override state: { error?: Problem } = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { error: problemOf(factsOf(thrown).message) };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Page title={this.props.title}>
        <ErrorNotice error={this.state.error} onRetry={() => location.reload()} />
      </Page>
    );
  }
}
