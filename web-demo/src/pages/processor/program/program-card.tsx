import { Binary } from "lucide-react";
import { useMemo, useState } from "react";
import { formatCount } from "../../../lib/format.js";
import { Button } from "../../../ui/button.js";
import { SelectField } from "../../../ui/fields.js";
import { ErrorNotice } from "../../../ui/notice.js";
import { Card } from "../../../ui/page.js";
import { Empty } from "../../../ui/states.js";
import { Tabs } from "../../../ui/tabs.js";
import { addressesOf, type Breakpoint, toggled } from "../breakpoints.js";
import type { View } from "../debugger.js";
import type { FieldChoice, State, Word } from "../model.js";
import { useEdited } from "../saved.js";
import { type Choices, keyOfField } from "../use-choices.js";
import type { Catalogue } from "../work/workbench.js";
import { Editor } from "./editor.js";
import { Listing } from "./listing.js";
import type { Marks } from "./marks.js";
import { SourceActions } from "./source-actions.js";
import { Trace } from "./trace.js";
import "./program.css";

interface ProgramCardProps extends State {
  catalogue: Catalogue;
  choices: Choices;
  view: View;
  breakpoints: readonly Breakpoint[];
  setBreakpoints(breakpoints: readonly Breakpoint[]): void;
}

const TABS = [
  { value: "source", label: "Source" },
  { value: "listing", label: "Listing" },
  { value: "trace", label: "Trace" },
] as const;
const NO_WORDS: Word[] = [];

function optionOfField(field: FieldChoice) {
  return {
    value: keyOfField(field),
    label: `Field: m = ${field.m}, a = ${field.a}, b = ${field.b}`,
  };
}

export function ProgramCard(props: ProgramCardProps) {
  const { loaded, snapshot, catalogue, choices, view, breakpoints, setBreakpoints } = props;
  const { example, setup } = choices;
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("source");
  const [fileError, setFileError] = useState<unknown>();
  const edited = useEdited(catalogue.examples);

  const isCurrent = view.setup?.source === setup.source;
  const words = isCurrent ? loaded.words : NO_WORDS;
  const marks: Marks = {
    words,
    address: view.isRunning ? undefined : snapshot.address,
    tone: snapshot.fault ? "danger" : "accent",
    moves: view.moves,
    stops: useMemo(() => addressesOf(breakpoints, words), [breakpoints, words]),
    toggle: (addresses) => setBreakpoints(toggled(breakpoints, words, addresses)),
  };

  return (
    <Card
      title="Program"
      actions={
        <SourceActions choices={choices} mostBytes={catalogue.mostBytes} onError={setFileError} />
      }
    >
      <ErrorNotice error={fileError} />
      <div className="columns program-choices">
        <SelectField
          label="Program"
          isLabelHidden
          value={example.id}
          options={catalogue.examples.map(({ id, title }) => ({
            value: id,
            label: edited.includes(id) ? `${title} (edited)` : title,
          }))}
          onChange={choices.chooseProgram}
        />
        <SelectField
          label="Field"
          isLabelHidden
          value={keyOfField(setup.field)}
          options={catalogue.fields.map(optionOfField)}
          onChange={choices.chooseField}
        />
      </div>
      <div className="program-views">
        {breakpoints.length > 0 && (
          <Button isCompact variant="quiet" onClick={() => setBreakpoints([])}>
            Clear {formatCount(breakpoints.length, "breakpoint")}
          </Button>
        )}
        <Tabs
          label="Views of the program"
          value={tab}
          tabs={TABS}
          onChange={(next) => setTab(next)}
        >
          {tab === "source" && (
            <Editor
              key={example.id}
              {...{ isCurrent, marks }}
              source={setup.source}
              error={loaded.sourceError}
              breakpointLines={breakpoints.map(({ line }) => line)}
              onChange={choices.setSource}
            />
          )}
          {tab === "listing" &&
            (words.length > 0 ? (
              <Listing marks={marks} />
            ) : (
              isCurrent && <Empty icon={Binary} title="Nothing is assembled" />
            ))}
          {tab === "trace" && <Trace trace={snapshot.trace} />}
        </Tabs>
      </div>
    </Card>
  );
}
