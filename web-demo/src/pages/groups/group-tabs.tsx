import type { Group } from "@anonattest/api";
import { useSearchParams } from "react-router";
import { FocusKeeper } from "../../ui/focus-keeper.js";
import { Tabs } from "../../ui/tabs.js";
import { CommandLine } from "./command-line.js";
import { Endorsements } from "./endorsements/endorsements.js";
import { BulkKeys } from "./secrets/bulk-keys.js";
import { Tokens } from "./secrets/tokens.js";

const isOwn = ({ imported }: Group) => !imported;

const TABS = [
  { value: "tokens", label: "Tokens", Panel: Tokens, suits: isOwn },
  {
    value: "endorsements",
    label: "Chips",
    Panel: Endorsements,
    suits: (group: Group) => isOwn(group) && group.scheme === "daa",
  },
  { value: "keys", label: "Bulk keys", Panel: BulkKeys, suits: isOwn },
  {
    value: "commands",
    label: "Command line",
    Panel: CommandLine,
    suits: ({ status }: Group) => status !== "held",
  },
];

export function GroupTabs({ group }: { group: Group }) {
  const [search, setSearch] = useSearchParams();
  const tabs = TABS.filter(({ suits }) => suits(group));
  const chosen = tabs.find(({ value }) => value === search.get("tab")) ?? tabs[0];
  if (!chosen) return null;
  const panel = <chosen.Panel group={group} />;
  if (tabs.length === 1) return panel;
  return (
    <Tabs
      label="Ways to add and use devices"
      tabs={tabs}
      value={chosen.value}
      onChange={(tab) => setSearch({ tab }, { replace: true })}
    >
      <FocusKeeper>{panel}</FocusKeeper>
    </Tabs>
  );
}
