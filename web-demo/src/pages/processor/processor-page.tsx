import { useQuery } from "@tanstack/react-query";
import { Notice } from "../../ui/notice.js";
import { Page } from "../../ui/page.js";
import { Await } from "../../ui/states.js";
import { Controls } from "./controls.js";
import { FiguresCard } from "./figures-card.js";
import { GatesCard } from "./gates-card.js";
import { InputsCard } from "./inputs-card.js";
import { MultiplierCard } from "./multiplier-card.js";
import { ProgramCard } from "./program/program-card.js";
import { ReferenceCard } from "./reference-card.js";
import { RegistersCard } from "./registers-card.js";
import { LOCAL_QUERY, processorWorker } from "./service.js";
import { useBreakpoints } from "./use-breakpoints.js";
import { useChoices } from "./use-choices.js";
import { useDebugger } from "./use-debugger.js";
import type { Catalogue } from "./work/workbench.js";
import "./processor.css";

function Workspace({ catalogue }: { catalogue: Catalogue }) {
  const choices = useChoices(catalogue);
  const { example, setup } = choices;
  const [breakpoints, setBreakpoints] = useBreakpoints(example.id, setup.source);
  const { view, commands } = useDebugger(setup, breakpoints);
  const { loaded, snapshot, error } = view;
  return (
    <>
      <Notice tone="warning">{catalogue.warning}</Notice>
      <Await
        query={{ data: loaded && snapshot && { loaded, snapshot }, error, refetch: commands.reset }}
        what="the program"
      >
        {(state) => (
          <>
            <div className="stack">
              <Controls {...state} {...{ view, commands }} isCurrent={view.setup === setup} />
              <div className="processor-columns">
                <ProgramCard
                  {...state}
                  {...{ catalogue, choices, view, breakpoints, setBreakpoints }}
                />
                <div className="stack">
                  <RegistersCard snapshot={state.snapshot} />
                  <MultiplierCard snapshot={state.snapshot} />
                </div>
              </div>
              <div className="processor-columns">
                <FiguresCard {...state} examples={catalogue.examples} field={setup.field} />
                <InputsCard loaded={state.loaded} choices={choices} />
              </div>
            </div>
            <ReferenceCard />
            <GatesCard field={setup.field} />
          </>
        )}
      </Await>
    </>
  );
}

export default function ProcessorPage() {
  const query = useQuery({
    ...LOCAL_QUERY,
    queryKey: ["processor", "catalogue"],
    queryFn: () => processorWorker.call((worker) => worker.catalogue()),
  });
  return (
    <Page
      title="Processor"
      lead="A processor for the eta-T pairing, simulated cycle by cycle. Attestation never uses it."
    >
      <Await query={query} what="the processor">
        {(catalogue) => <Workspace catalogue={catalogue} />}
      </Await>
    </Page>
  );
}
