import { Play } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IS_SERVED, useIsAdmin } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { Button, ButtonLink } from "../../ui/button.js";
import { Card } from "../../ui/page.js";
import { Loading } from "../../ui/states.js";
import { Diagram } from "./diagram.js";
import { savedTour } from "./saved.js";
import "./tour.css";

const TourSteps = lazy(() => import("./tour-steps.js"));

export interface TourProps {
  /** Called before the first step, after which the store is no longer empty. */
  onBegin(): void;
  onEnd(): void;
}

function Offer({ onStart, onEnd }: { onStart(): void; onEnd(): void }) {
  const hasGroups = Boolean(useGroups({ enabled: false }).data?.length);
  return (
    <>
      <p className="muted">
        Take five real steps, one click each: create a group, enrol devices, attest, revoke one and
        see it refused.{" "}
        {IS_SERVED
          ? "They add a group with three members to this server. Their keys stay in this browser."
          : "It all runs in this browser."}
      </p>
      <div className="row">
        {/* With groups, the button that opened this has just gone. */}
        <Button variant="primary" icon={Play} autoFocus={hasGroups} onClick={onStart}>
          Start the tour
        </Button>
        {hasGroups ? (
          <Button onClick={onEnd}>Not now</Button>
        ) : (
          <ButtonLink to="/groups">Set up a group yourself</ButtonLink>
        )}
      </div>
    </>
  );
}

/** With `resumes`, it first goes on with the saved tour. */
export default function Tour({ resumes, onBegin, onEnd }: TourProps & { resumes: boolean }) {
  const isAdmin = useIsAdmin();
  const [isStarted, setStarted] = useState(false);
  function end() {
    document.querySelector("h1")?.focus();
    savedTour.set(undefined);
    onEnd();
  }

  if (isStarted || resumes) {
    return (
      <Suspense fallback={<Loading what="the tour" />}>
        <TourSteps {...{ resumes, onBegin }} onEnd={end} />
      </Suspense>
    );
  }
  return (
    <Card>
      <div className="tour invitation">
        <div className="stack">
          <h2>
            {isAdmin ? "Anonymous attestation in one minute" : "This store has no groups yet"}
          </h2>
          <p>
            An issuer admits devices to a group. Each can then prove to a verifier that it is a
            member, and nobody learns which one. A device that goes bad can still be shut out.
          </p>
          {isAdmin ? (
            <Offer onStart={() => setStarted(true)} onEnd={end} />
          ) : (
            <p className="muted">
              Your token is read-only, so it cannot take the tour, which creates a group. Groups and
              their attestations appear here once an admin has made one.
            </p>
          )}
        </div>
        <Diagram />
      </div>
    </Card>
  );
}
