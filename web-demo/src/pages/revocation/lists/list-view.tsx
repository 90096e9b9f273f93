import type { Group, ListKind } from "@anonattest/api";
import { Download, ListX, Scissors } from "lucide-react";
import { useState } from "react";
import { useIsAdmin } from "../../../backend/backend.js";
import { asSentences, formatNumber } from "../../../lib/format.js";
import { LISTS } from "../../../lib/vocabulary.js";
import { Button } from "../../../ui/button.js";
import { Figures } from "../../../ui/facts.js";
import { Menu } from "../../../ui/menu.js";
import { Card } from "../../../ui/page.js";
import { Empty } from "../../../ui/states.js";
import { TaskStatus } from "../../../ui/task-status.js";
import { ExactTime, RelativeTime } from "../../../ui/time.js";
import { SigRlAdvice } from "../list-cost.js";
import { ObstacleNotice } from "../obstacle-notice.js";
import { whyAbsent, whyFixed } from "../obstacles.js";
import { signingOf, useDownloads } from "./downloads.js";
import { Entries } from "./entries.js";
import { History } from "./history.js";
import { PruneDialog } from "./removal-dialogs.js";

const PURPOSES: Record<ListKind, string> = {
  privRl: "Leaked keys. A verifier refuses every signature that one of them makes.",
  sigRl: "Revoked signatures. Each signer must prove that it made none of them.",
  verifierRl: "Revoked pseudonyms. A verifier refuses them under this group’s basename.",
  groupRl: "Revoked groups. One CA’s groups on one curve share this list.",
};

export interface ListProps {
  group: Group;
  groups: readonly Group[];
  list: ListKind;
}

function Prune({ group }: { group: Group }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Scissors} onClick={() => setOpen(true)}>
        Prune
      </Button>
      {isOpen && <PruneDialog group={group} onClose={() => setOpen(false)} />}
    </>
  );
}

export function ListView(props: ListProps) {
  const { group, list } = props;
  const isAdmin = useIsAdmin();
  const downloads = useDownloads(group, list);
  const summary = group.lists[list];
  const obstacle = whyFixed(group, list);
  if (!summary) {
    const { message, hint } = whyAbsent(group, list) ?? {};
    return (
      <Card>
        <Empty icon={ListX} title={`This group has no ${LISTS[list].name}`}>
          {asSentences(message, hint)}
        </Empty>
      </Card>
    );
  }

  const { count, version, publishedAt } = summary;
  return (
    <>
      <Card
        title={LISTS[list].name}
        lead={PURPOSES[list]}
        actions={
          <>
            {list === "sigRl" && isAdmin && !obstacle && <Prune group={group} />}
            {group.status !== "held" && (
              <Menu icon={Download} items={downloads.items}>
                Download
              </Menu>
            )}
          </>
        }
      >
        <div className="list-summary">
          <Figures
            figures={[
              { name: "Entries", value: formatNumber(count) },
              { name: "Version", value: formatNumber(version) },
              {
                name: group.imported && list !== "verifierRl" ? "Received" : "Published",
                value: <RelativeTime at={publishedAt} />,
                note: <ExactTime at={publishedAt} />,
              },
              { name: "File", ...signingOf(group, list) },
            ]}
          />
        </div>
        <TaskStatus task={downloads.task} />
        {obstacle && <ObstacleNotice obstacle={obstacle} />}
        {list === "sigRl" && <SigRlAdvice {...{ group, count }} />}
      </Card>
      <Entries {...props} version={version} />
      <History {...{ group, list, version }} />
    </>
  );
}
