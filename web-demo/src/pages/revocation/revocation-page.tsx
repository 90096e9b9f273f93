import type { Group, ListKind } from "@anonattest/api";
import { Boxes, SearchX } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import { useIsAdmin } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { formatNumber } from "../../lib/format.js";
import { groupPath, revocationPath } from "../../lib/paths.js";
import { LIST_KINDS, LISTS, schemeOnCurve } from "../../lib/vocabulary.js";
import { Badge, GroupBadge } from "../../ui/badge.js";
import { ButtonLink } from "../../ui/button.js";
import { SelectField } from "../../ui/fields.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty, Loading } from "../../ui/states.js";
import { Tabs } from "../../ui/tabs.js";
import { ListView } from "./lists/list-view.js";
import { UploadLists } from "./lists/upload-lists.js";
import { AttestationLog } from "./log/attestation-log.js";
import { RevokeMenu } from "./revoke-menu.js";
import "./revocation.css";

type View = ListKind | "attestations";

function tabsOf({ lists }: Group): { value: View; label: ReactNode }[] {
  const tabs = LIST_KINDS.map((kind) => ({
    value: kind,
    label: (
      <>
        {LISTS[kind].name} {lists[kind] && <Badge>{formatNumber(lists[kind].count)}</Badge>}
      </>
    ),
  }));
  return [...tabs, { value: "attestations", label: "Attestations" }];
}

function GroupTraits({ group }: { group: Group }) {
  return (
    <>
      <GroupBadge status={group.status} />
      <Badge>{schemeOnCurve(group)}</Badge>
      {group.basename && <Badge>Has a basename</Badge>}
      {group.imported && <Badge>Imported</Badge>}
      <Link className="small" to={groupPath(group.name)}>
        Open the group
      </Link>
    </>
  );
}

function GroupLists(props: { groups: Group[]; group: Group | undefined; view: View }) {
  const { groups, group, view } = props;
  const navigate = useNavigate();
  const options = groups.map(({ name }) => ({ value: name, label: name, disabled: false }));
  return (
    <>
      <div className="row group-choice">
        <SelectField
          label="Group"
          isLabelHidden
          value={group?.name ?? ""}
          options={
            group ? options : [{ value: "", label: "Choose a group", disabled: true }, ...options]
          }
          onChange={(name) => navigate(revocationPath(name, view))}
        />
        {group && <GroupTraits group={group} />}
      </div>
      {group ? (
        <Tabs
          label="Lists"
          value={view}
          tabs={tabsOf(group)}
          onChange={(next) => navigate(revocationPath(group.name, next), { replace: true })}
        >
          {view === "attestations" ? (
            <AttestationLog key={group.name} group={group} />
          ) : (
            <ListView key={group.name} {...{ group, groups }} list={view} />
          )}
        </Tabs>
      ) : (
        <Card>
          <Empty icon={SearchX} title="No group has that name">
            It may have been removed. Choose another.
          </Empty>
        </Card>
      )}
    </>
  );
}

function NoGroups() {
  return (
    <Card>
      <Empty
        icon={Boxes}
        title="No groups yet"
        actions={<ButtonLink to="/groups">Go to Groups</ButtonLink>}
      >
        Each group has its own revocation lists, which appear here.
      </Empty>
    </Card>
  );
}

export default function RevocationPage() {
  const isAdmin = useIsAdmin();
  const [parameters] = useSearchParams();
  const query = useGroups({ isLive: true });
  const groups = query.data ?? [];
  // A group that someone creates meanwhile must not take the place of the one on the screen.
  const firstName = useRef<string>(undefined);
  firstName.current ??= groups[0]?.name;
  const group = groups.find(({ name }) => name === (parameters.get("group") || firstName.current));
  const view =
    [...LIST_KINDS, "attestations" as const].find((view) => view === parameters.get("view")) ??
    "privRl";

  return (
    <Page
      title="Revocation"
      lead="Shut out a leaked key, an anonymous signer or a whole group."
      actions={
        group &&
        isAdmin && (
          <>
            {group.imported && group.status !== "held" && <UploadLists group={group} />}
            <RevokeMenu key={group.name} {...{ group, groups }} />
          </>
        )
      }
    >
      <Await query={query} what="the groups">
        {() => {
          if (!group && !query.isFetchedAfterMount) return <Loading what="the groups" />;
          return groups.length > 0 ? <GroupLists {...{ groups, group, view }} /> : <NoGroups />;
        }}
      </Await>
    </Page>
  );
}
