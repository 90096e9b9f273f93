import type { ListEntry } from "@anonattest/api";
import { ChevronRight, ListChecks, SearchX } from "lucide-react";
import { useState } from "react";
import { formatCount, formatNumber } from "../../../lib/format.js";
import { LISTS } from "../../../lib/vocabulary.js";
import { SelectField, TextField } from "../../../ui/fields.js";
import { Card } from "../../../ui/page.js";
import { Await, Empty } from "../../../ui/states.js";
import { RelativeTime } from "../../../ui/time.js";
import { groupListedAs } from "../obstacles.js";
import { useParameter, useSearchText } from "../parameters.js";
import { entrySearchOf, mayBeKeyFile } from "../searching.js";
import { EntryDialog } from "./entry-dialog.js";
import { EntryList } from "./entry-list.js";
import { type Selection, useFirstPage } from "./entry-pages.js";
import type { ListProps } from "./list-view.js";

const ORDERS = [
  { value: "", label: "Newest first" },
  { value: "oldest", label: "Oldest first" },
];

function EntryRow({ entry, name }: { entry: ListEntry; name: string | undefined }) {
  const { index, id, reason, revokedAt } = entry;
  return (
    <>
      <span className="entry-place muted small">#{formatNumber(index)}</span>
      <span className="entry-text">
        {name ? <strong>{name}</strong> : <code>{id}</code>}
        <span className="muted small">
          {reason ?? (revokedAt ? "No reason given" : "From a list made elsewhere")}
        </span>
      </span>
      <span className="entry-time muted small">{revokedAt && <RelativeTime at={revokedAt} />}</span>
      <ChevronRight className="muted" />
    </>
  );
}

export function Entries({ group, groups, list, version }: ListProps & { version: number }) {
  const { text, setText, settled } = useSearchText();
  const [order, setOrder] = useParameter("order");
  const [opened, setOpened] = useState<ListEntry>();
  const [wasKeyGiven, setKeyGiven] = useState(false);
  function onType(text: string): void {
    const isKey = mayBeKeyFile(text, list);
    setKeyGiven(isKey);
    setText(isKey ? "" : text);
  }
  const search = entrySearchOf(settled);
  const selection: Selection = {
    input: { name: group.name, list, search, order: order === "oldest" ? order : "newest" },
    version,
  };
  const query = useFirstPage(selection);

  const ownerOf = ({ entry }: ListEntry) =>
    list === "groupRl" ? groupListedAs(entry, group, groups) : group;
  const hasEntries = group.lists[list]?.count !== 0;
  const matches = search && query.data && formatCount(query.data.total, "match", "matches");
  const whenEmpty = search ? (
    <Empty icon={SearchX} title="No entry matches" />
  ) : (
    <Empty icon={ListChecks} title={`No ${LISTS[list].holds.toLowerCase()} are revoked`} />
  );

  return (
    <Card
      title="Entries"
      lead={
        <span role="status">
          {query.isPlaceholderData
            ? "Looking…"
            : matches || (hasEntries && "Search by id, bytes or reason.")}
        </span>
      }
      actions={
        (text || hasEntries) && (
          <search className="filters entry-filters">
            <TextField
              label="Search the entries"
              isLabelHidden
              type="search"
              placeholder="Search"
              value={text}
              error={wasKeyGiven ? "That looks like a secret key, so it was not sent." : undefined}
              onChange={onType}
            />
            <SelectField
              label="Order"
              isLabelHidden
              options={ORDERS}
              value={order}
              onChange={setOrder}
            />
          </search>
        )
      }
    >
      <Await query={query} what="the entries">
        {(firstPage) => (
          <EntryList
            {...{ selection, firstPage, whenEmpty }}
            label={`Entries of the ${LISTS[list].name}`}
            onOpen={setOpened}
          >
            {(entry) => (
              <EntryRow
                entry={entry}
                name={list === "groupRl" ? ownerOf(entry)?.name : undefined}
              />
            )}
          </EntryList>
        )}
      </Await>
      {opened && (
        <EntryDialog
          list={list}
          entry={opened}
          owner={ownerOf(opened)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Card>
  );
}
