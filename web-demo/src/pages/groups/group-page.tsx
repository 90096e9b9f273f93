import { SearchX } from "lucide-react";
import { useLocation } from "react-router";
import { useIsAdmin } from "../../backend/backend.js";
import { useGroups } from "../../backend/queries.js";
import { useTask } from "../../lib/use-task.js";
import { GroupBadge } from "../../ui/badge.js";
import { FocusKeeper } from "../../ui/focus-keeper.js";
import { Card, Page } from "../../ui/page.js";
import { Await, Empty } from "../../ui/states.js";
import { TaskStatus } from "../../ui/task-status.js";
import { ExportMenu } from "./export-menu.js";
import { GroupFacts } from "./group-facts.js";
import { GroupLists } from "./group-lists.js";
import { GroupState, summaryOf } from "./group-state.js";
import { GroupTabs } from "./group-tabs.js";
import { ManageMenu } from "./manage-menu.js";

const BACK = { to: "/groups", label: "Groups" };

const NO_SUCH_GROUP = (
  <Card>
    <Empty icon={SearchX} title="There is no such group">
      Check the name, or choose one from the list.
    </Empty>
  </Card>
);

export function GroupPage({ name }: { name: string }) {
  const { data, error, refetch, isFetchedAfterMount } = useGroups({ isLive: true });
  const group = data?.find((group) => group.name === name);
  // What was read earlier may be from before this group was made.
  const known = group || (isFetchedAfterMount && !error) ? data : undefined;
  const importWarnings: string[] = useLocation().state?.warnings ?? [];
  const isAdmin = useIsAdmin();
  const exporting = useTask();

  const actions = group && (
    <>
      {group.status !== "held" && <ExportMenu group={group} task={exporting} />}
      {isAdmin && <ManageMenu group={group} />}
    </>
  );
  return (
    <FocusKeeper>
      <Page
        {...{ title: name, back: BACK, actions }}
        status={group && <GroupBadge status={group.status} />}
        lead={group && summaryOf(group)}
      >
        <TaskStatus task={exporting} />
        <Await query={{ data: known, error, refetch }} what="the group">
          {() =>
            group ? (
              <>
                <GroupState group={group} warnings={importWarnings} />
                <div className="columns">
                  <GroupFacts group={group} />
                  <GroupLists group={group} />
                </div>
                <GroupTabs group={group} />
              </>
            ) : (
              NO_SUCH_GROUP
            )
          }
        </Await>
      </Page>
    </FocusKeeper>
  );
}
