import { SearchX } from "lucide-react";
import { useGroups } from "../../backend/queries.js";
import { GroupBadge } from "../../ui/badge.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { GroupFacts } from "./group-facts.js";

const BACK = { to: "/groups", label: "Groups" };

export function GroupPage({ name }: { name: string }) {
  const { data, error, refetch, isFetchedAfterMount } = useGroups({ isLive: true });
  const group = data?.find((group) => group.name === name);
  // What was read earlier may be from before this group was made.
  const known = group || isFetchedAfterMount ? data : undefined;
  return (
    <Page title={name} back={BACK} status={group && <GroupBadge status={group.status} />}>
      <Await query={{ data: known, error, refetch }} what="the group">
        {() =>
          group ? (
            <GroupFacts group={group} />
          ) : (
            <Card>
              <Empty icon={SearchX} title="There is no such group">
                Check the name, or choose one from the list.
              </Empty>
            </Card>
          )
        }
      </Await>
    </Page>
  );
}
