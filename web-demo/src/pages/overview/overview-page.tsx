import type { Group } from "@anonattest/api";
import { Route } from "lucide-react";
import { lazy, Suspense, useEffect, useState } from "react";
import { useBackend, useIsAdmin } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { Button } from "../../ui/button.js";
import { Page } from "../../ui/page.js";
import { Await, Loading } from "../../ui/states.js";
import { savedTour } from "../tour/saved.js";
import { Activity } from "./activity.js";
import { GroupSizes } from "./group-sizes.js";
import { RecentAttestations, RecentEvents } from "./recent.js";

const Tour = lazy(() => import("../tour/tour.js"));

function Dashboard({ groups }: { groups: Group[] }) {
  return (
    <>
      <Activity groups={groups} />
      <GroupSizes groups={groups} />
      <div className="columns">
        <RecentAttestations />
        <RecentEvents />
      </div>
    </>
  );
}

export default function OverviewPage() {
  const isBlank = useBackend().isBlank();
  const isAdmin = useIsAdmin();
  const query = useGroups({ isLive: true });
  const groups = query.data;
  const [isTouring, setTouring] = useState(false);
  const [resumes, setResumes] = useState(isAdmin && !isBlank && savedTour.get() !== undefined);
  const isEmpty = groups?.length === 0;
  const showsTour = isTouring || resumes || isEmpty;
  useEffect(() => {
    if (isBlank) savedTour.set(undefined);
  }, [isBlank]);

  function endTour() {
    setTouring(false);
    setResumes(false);
  }

  return (
    <Page
      title="Overview"
      lead="Devices prove that they are genuine members of a group, without revealing which one."
      actions={
        groups &&
        !showsTour &&
        isAdmin && (
          <Button icon={Route} onClick={() => setTouring(true)}>
            Take the tour
          </Button>
        )
      }
    >
      {showsTour && (groups || isTouring) && (
        <Suspense fallback={<Loading what="the tour" />}>
          <Tour resumes={resumes} onBegin={() => setTouring(true)} onEnd={endTour} />
        </Suspense>
      )}
      <Await query={query} what="the overview">
        {(loaded) => !isEmpty && <Dashboard groups={loaded} />}
      </Await>
    </Page>
  );
}
