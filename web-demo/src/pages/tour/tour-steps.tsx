import { useQuery } from "@tanstack/react-query";
import { Ban, Check, Cpu, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { useBackend } from "../../backend/backend.js";
import { useRefresh } from "../../backend/queries.js";
import { revocationPath } from "../../lib/paths.js";
import { useTask } from "../../lib/use-task.js";
import type { Tone } from "../../lib/vocabulary.js";
import { Button, ButtonLink } from "../../ui/button.js";
import { ErrorNotice } from "../../ui/notice.js";
import { Card } from "../../ui/page.js";
import { Await } from "../../ui/states.js";
import { Diagram } from "./diagram.js";
import { createScript, type StepName, savedStory, TOUR_DEVICES } from "./script.js";
import { type Story, UNTOLD } from "./story.js";
import { STEPS } from "./telling.js";
import type { TourProps } from "./tour.js";

function StoryDiagram({ story, taken }: { story: Story; taken: number }) {
  const isPast = (step: StepName) => STEPS.findIndex(({ name }) => name === step) < taken;
  const toneAfter = (step: StepName, tone: Tone) => (isPast(step) ? tone : "neutral");
  const devices = Array.from({ length: TOUR_DEVICES }, (_, index) => ({
    name: (isPast("enrol") && story.devices[index]) || `Device ${index + 1}`,
    tone: index === 0 && isPast("revoke") ? "danger" : toneAfter("enrol", "accent"),
  }));
  let verdict = isPast("attest") ? "Saw a genuine member, but not which" : "Has seen nothing yet";
  if (isPast("refuse")) verdict = "Refuses the leaked key, and no other";
  return (
    <Diagram
      {...{ devices, verdict }}
      issuer={toneAfter("create", "accent")}
      verifier={toneAfter("attest", "good")}
    />
  );
}

/** React's `autoFocus` does not work on links. */
const takeFocus = (link: HTMLElement | null) => link?.focus();

function Pointers({
  story: { devices, group },
  takesFocus,
}: {
  story: Story;
  takesFocus: boolean;
}) {
  return (
    <div className="stack tight">
      <h3>That is a device’s whole life. Where next?</h3>
      <div className="row">
        <ButtonLink
          to={`/devices/${devices[1]}`}
          variant="primary"
          icon={Cpu}
          ref={takesFocus ? takeFocus : null}
        >
          Run a device on the real firmware
        </ButtonLink>
        <ButtonLink to={revocationPath(group.name, "privRl")} icon={Ban}>
          See the revocation lists
        </ButtonLink>
        <ButtonLink to="/verify" icon={ShieldCheck}>
          Verify a signature of your own
        </ButtonLink>
      </div>
    </div>
  );
}

function Steps({ from, onBegin, onEnd }: TourProps & { from: Story }) {
  const backend = useBackend();
  const refresh = useRefresh();
  const task = useTask();
  const [script] = useState(() => createScript(backend, from, onBegin));
  const { story } = script;
  const [taken, setTaken] = useState(from.taken);
  const isOver = taken >= STEPS.length;
  // Coming back to a tour leaves the focus on the page’s heading.
  const takesFocus = taken === 0 || taken > from.taken;

  const take = (name: StepName) =>
    task.run(name, async () => {
      await script.take(name).finally(() => void refresh());
      setTaken(story.taken);
    });

  return (
    <Card
      title="The one-minute tour"
      lead={isOver ? "Done. Its group and its devices are yours to keep." : "Every step is real."}
      actions={
        // An empty store has nothing else to show.
        taken > 0 && (
          <Button isCompact onClick={onEnd}>
            Close the tour
          </Button>
        )
      }
    >
      <div className="tour under-way">
        <ol className="tour-steps stack">
          {STEPS.map(({ name, title, action, before, after }, index) => (
            <li key={name} aria-current={index === taken ? "step" : undefined}>
              <span
                className="step-mark small"
                data-tone={index < taken ? "good" : index === taken ? "accent" : "neutral"}
              >
                {index < taken ? <Check role="img" aria-label="Done" /> : index + 1}
              </span>
              <div className="stack tight">
                <div aria-live="polite">
                  <h3 className={index > taken ? "muted" : undefined}>{title}</h3>
                  {index <= taken && <p>{index < taken ? after(story) : before}</p>}
                </div>
                {index === taken && (
                  <>
                    <div className="row">
                      <Button
                        variant="primary"
                        autoFocus={takesFocus}
                        isBusy={task.progress !== undefined}
                        onClick={() => take(name)}
                      >
                        {action}
                      </Button>
                    </div>
                    <ErrorNotice error={task.error} />
                  </>
                )}
              </div>
            </li>
          ))}
        </ol>
        <StoryDiagram {...{ story, taken }} />
      </div>
      {isOver && <Pointers {...{ story, takesFocus }} />}
    </Card>
  );
}

/** It ends a saved tour that cannot go on. */
function Resumed(props: TourProps) {
  const backend = useBackend();
  const query = useQuery({
    ...{ queryKey: ["tour"], gcTime: 0 },
    staleTime: "static",
    async queryFn() {
      const story = await savedStory(backend);
      if (!story) props.onEnd();
      return story ?? null;
    },
  });
  return (
    <Await query={query} what="the tour">
      {(from) => from && <Steps {...props} from={from} />}
    </Await>
  );
}

export default function TourSteps({ resumes, ...props }: TourProps & { resumes: boolean }) {
  return resumes ? <Resumed {...props} /> : <Steps {...props} from={UNTOLD} />;
}
