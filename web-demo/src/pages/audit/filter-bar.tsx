import { API_LIMITS } from "@anonattest/api";
import { useGroups } from "../../backend/queries.js";
import { TOPICS } from "../../lib/audit-events.js";
import { SelectField, TextField } from "../../ui/fields.js";
import type { Filters } from "./filters.js";

/** The address may name something that is not offered, such as a group that was removed. */
function optionsOf(all: string, offered: [string, string][], chosen: string) {
  const labels = new Map([["", all], ...offered]);
  if (!labels.has(chosen)) labels.set(chosen, chosen);
  return Array.from(labels, ([value, label]) => ({ value, label }));
}

export function FilterBar({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange(filters: Filters): void;
}) {
  const groups = useGroups().data?.map(({ name }): [string, string] => [name, name]) ?? [];
  const bind = (name: keyof Filters) => ({
    value: filters[name],
    onChange: (value: string) => onChange({ ...filters, [name]: value }),
  });
  const isBackwards = filters.from !== "" && filters.to >= "2" && filters.to < filters.from;
  return (
    <search className="filters">
      <TextField
        label="Search"
        type="search"
        placeholder="Person or reason"
        maxLength={API_LIMITS.label}
        {...bind("search")}
      />
      <SelectField
        label="Group"
        options={optionsOf("All groups", groups, filters.group)}
        {...bind("group")}
      />
      <SelectField
        label="Event"
        options={optionsOf("All events", Object.entries(TOPICS), filters.action)}
        {...bind("action")}
      />
      <TextField label="From" type="date" max="8999-12-31" {...bind("from")} />
      <TextField
        label="To"
        type="date"
        max="8999-12-31"
        error={isBackwards ? "This is before the first day." : undefined}
        {...bind("to")}
      />
    </search>
  );
}
