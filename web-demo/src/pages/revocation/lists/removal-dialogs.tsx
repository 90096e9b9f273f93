import type { Group, ListKind } from "@anonattest/api";
import { formatCount } from "../../../lib/format.js";
import { LISTS } from "../../../lib/vocabulary.js";
import { Notice } from "../../../ui/notice.js";
import { ChangeDialog } from "../change-dialog.js";
import { SINGLING_OUT } from "../revoke-dialog.js";

interface LiftDialogProps {
  group: Group;
  list: ListKind;
  entry: string;
  onClose(): void;
}

export function LiftDialog({ group: { name }, list, entry, onClose }: LiftDialogProps) {
  const whom = list === "groupRl" ? `The members of ${name} are` : "Its member is";
  return (
    <ChangeDialog
      title="Lift this revocation?"
      lead={`The entry leaves the ${LISTS[list].name}, in a new version. ${whom} accepted again, unless something else revokes them.`}
      action="Lift"
      outcomes={{ changed: "Lifted.", unchanged: "Already lifted, so nothing has changed." }}
      change={async (client, reason) => [await client.lift({ name, list, entry, reason })]}
      onClose={onClose}
    >
      {list === "groupRl" ? (
        <Notice tone="warning" title="Do not lift it if the issuer’s key has leaked.">
          <p>Whoever holds that key can make members. Roll the group over instead.</p>
        </Notice>
      ) : (
        <Notice tone="warning" title="Lifting can single out a signer.">
          <p>{SINGLING_OUT} Only the audit log and the list’s version will show that you asked.</p>
        </Notice>
      )}
    </ChangeDialog>
  );
}

export function PruneDialog({ group, onClose }: { group: Group; onClose(): void }) {
  const { name, lists } = group;
  const signatures = formatCount(lists.sigRl?.count ?? 0, "signature");
  const keys = formatCount(lists.privRl?.count ?? 0, "key");
  return (
    <ChangeDialog
      title="Prune the SigRL?"
      lead={`This drops each entry whose key is on the PrivRL too, which makes every signature faster. The authority will try ${signatures} against ${keys}.`}
      action="Prune"
      outcomes={{
        changed: "Pruned.",
        unchanged: "No entry’s key is on the PrivRL, so nothing has changed.",
      }}
      takesReason={false}
      change={async (client) => [await client.pruneSigRl({ name })]}
      onClose={onClose}
    >
      <Notice tone="warning" title="Verifiers must check the PrivRL.">
        <p>Those signers stay revoked only for verifiers that do, as this authority does.</p>
      </Notice>
    </ChangeDialog>
  );
}
