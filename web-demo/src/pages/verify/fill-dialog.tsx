import type { Group, Snapshot } from "@anonattest/api";
import { Boxes } from "lucide-react";
import { useState } from "react";
import { useBackend } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { NO_BASENAME, writeBasename } from "../../lib/basename.js";
import { Problem } from "../../lib/problem.js";
import { useTask } from "../../lib/use-task.js";
import { schemeOnCurve } from "../../lib/vocabulary.js";
import { Dialog, FormDialog } from "../../ui/dialog.js";
import { SelectField } from "../../ui/fields.js";
import { Await, Empty } from "../../ui/states.js";
import { groupInputs } from "./group-inputs.js";
import type { Inputs } from "./inputs.js";

interface FillProps {
  onFill(change: Partial<Inputs>): void;
  onClose(): void;
}

const TITLE = "Fill from a group";

const inputsOf = (snapshot: Snapshot) => ({
  ...groupInputs(snapshot),
  basename: snapshot.basename ? writeBasename(snapshot.basename) : NO_BASENAME,
});

function GroupChoice({ groups, onFill, onClose }: FillProps & { groups: [Group, ...Group[]] }) {
  const { client } = useBackend();
  const [chosen, setChosen] = useState<string>();
  const { name, status } = groups.find((group) => group.name === chosen) ?? groups[0];
  const task = useTask();
  const fill = () =>
    task.run("Fetching its files", async ({ signal }) => {
      if (status === "held") {
        throw new Problem(
          "this group publishes nothing until it is recovered",
          "recover it on its page",
        );
      }
      onFill(inputsOf(await client.getSnapshot({ name }, { signal })));
      onClose();
    });
  return (
    <FormDialog
      title={TITLE}
      lead="Its key, CA, basename and current lists replace those in the form. Your signature and message stay here."
      action="Fill"
      isBusy={task.progress !== undefined}
      error={task.error}
      onSubmit={fill}
      onClose={onClose}
    >
      <SelectField
        label="Group"
        value={name}
        options={groups.map(({ name, ...rest }) => ({
          value: name,
          label: `${name} (${schemeOnCurve(rest)})`,
        }))}
        onChange={setChosen}
      />
    </FormDialog>
  );
}

export default function FillDialog(props: FillProps) {
  const query = useGroups();
  const [first, ...rest] = query.data ?? [];
  if (first) return <GroupChoice {...props} groups={[first, ...rest]} />;
  return (
    <Dialog title={TITLE} onClose={props.onClose}>
      <Await query={query} what="the groups">
        {() => <Empty icon={Boxes} title="The store has no group yet" />}
      </Await>
    </Dialog>
  );
}
