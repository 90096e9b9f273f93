import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { Link } from "react-router";
import { recoverFocus } from "../lib/focus.js";

interface PageProps {
  title: string;
  /** Beside the title, such as a badge. */
  status?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  children: ReactNode;
}

/** A browser starts a new document at its top. After that, each page takes the focus itself. */
let firstHeading: HTMLElement | null | undefined;

export function Page({ title, status, lead, actions, back, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    firstHeading ??= heading.current;
    if (firstHeading === heading.current) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  // Back and Forward may replace a part of the page, and leave the rest.
  useEffect(() => {
    addEventListener("popstate", recoverFocus);
    return () => removeEventListener("popstate", recoverFocus);
  }, []);
  useEffect(() => {
    document.title = `${title} · anonattest`;
  }, [title]);

  return (
    <div className="page">
      <header className="page-header">
        <div>
          {back && (
            <Link className="page-back small" to={back.to}>
              <ArrowLeft /> {back.label}
            </Link>
          )}
          <div className="row">
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            {status}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** With a title, it is a region of that name. */
export function Card({ title, lead, actions, children }: CardProps) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={title && id}>
      {title && (
        <header className="card-header">
          <div>
            <h2 id={id}>{title}</h2>
            {lead && <p className="muted small">{lead}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}
