import { useEffect, useState } from "react";
import { useLocation, useNavigate, useSearchParams } from "react-router";
import { signIn } from "../backend/server.js";
import { factsOf, Problem } from "../lib/problem.js";
import { Button } from "../ui/button.js";
import { CodeBlock } from "../ui/copy.js";
import { TextField } from "../ui/fields.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Brand } from "./brand.js";
import "./sign-in.css";

const MAKE_TOKEN = "anonattest access create --label NAME --role admin";

function restate(error: unknown): unknown {
  if (factsOf(error).code !== "unauthenticated") return error;
  const hint = "check that all of it was copied; a link from npm start lasts only until that stops";
  return new Problem("this token is wrong, expired or void", hint);
}

/** It stands in for any page. A link to `#/sign-in?token=…` signs in by itself. */
export function SignIn({ hasEnded, onSignedIn }: { hasEnded: boolean; onSignedIn(): void }) {
  const navigate = useNavigate();
  const isOwnAddress = useLocation().pathname === "/sign-in";
  const linked = useSearchParams()[0].get("token");
  const [token, setToken] = useState("");
  const [{ isBusy, error }, setAttempt] = useState<{ isBusy?: boolean; error?: unknown }>({});

  async function submit(candidate: string): Promise<void> {
    setAttempt({ isBusy: true });
    try {
      await signIn(candidate);
      onSignedIn();
      if (isOwnAddress) navigate("/", { replace: true });
    } catch (thrown) {
      setAttempt({ error: restate(thrown) });
    }
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each link
  useEffect(() => {
    document.title = "Sign in · anonattest";
    if (!linked || !isOwnAddress) return;
    // The token must not stay in the address bar, or be what Back returns to.
    navigate("/sign-in", { replace: true });
    submit(linked);
  }, [linked]);

  return (
    <main className="sign-in stack">
      <Brand />
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          submit(token);
        }}
      >
        <h1>Sign in</h1>
        {hasEnded && !error && <Notice role="status">Your session has ended.</Notice>}
        <TextField
          label="Access token"
          hint="It starts a session of 12 hours, and is not kept in this browser."
          type="password"
          required
          autoFocus
          value={token}
          onChange={setToken}
        />
        <ErrorNotice error={error} />
        <Button type="submit" variant="primary" isBusy={isBusy}>
          Sign in
        </Button>
      </form>
      <div className="stack tight small">
        <p className="muted">
          Use the server’s <code>ANONATTEST_ADMIN_TOKEN</code>, or make a token where it runs:
        </p>
        <CodeBlock text={MAKE_TOKEN} what="command" />
        <p className="muted">
          After <code>npm start</code>, open the link that it printed.
        </p>
      </div>
    </main>
  );
}
