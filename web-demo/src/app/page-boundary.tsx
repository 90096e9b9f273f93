import { Component, type ReactNode } from "react";
import { factsOf, Problem } from "../lib/problem.js";
import { ErrorNotice } from "../ui/notice.js";
import { Page } from "../ui/page.js";

/** A page that fails to load, as after an upgrade of the server, leaves the others working. */
export class PageBoundary extends Component<{ title: string; children: ReactNode }> {
  override state: { error?: Problem } = {};

  static getDerivedStateFromError(thrown: unknown) {
    const hint = `reload it, and if that does not help, report this: ${factsOf(thrown).message}`;
    return { error: new Problem("this page cannot be shown", hint) };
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
