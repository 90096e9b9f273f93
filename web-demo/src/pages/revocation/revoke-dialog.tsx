import type { Group, ListChange, ListKind } from "@anonattest/api";
import { Dialog } from "../../ui/dialog.js";
import { Notice } from "../../ui/notice.js";
import { ChangeDialog } from "./change-dialog.js";
import { ListCost } from "./list-cost.js";
import { ObstacleNotice } from "./obstacle-notice.js";
import { whyFixed } from "./obstacles.js";
import { listOf, revoke, type Target } from "./target.js";

interface Consequences {
  subject: string;
  effect: string;
  undoing: string;
}

export const SINGLING_OUT =
  "Whoever sees a device fall silent at a revocation, and return when it is lifted, learns that it was the signer.";

const CONSEQUENCES: Record<ListKind, Consequences> = {
  privRl: {
    subject: "key",
    effect: "The key goes on the PrivRL, and every signature made with it is refused.",
    undoing:
      "The list publishes the key, so anyone can then recognise all the signatures that it has made. The device needs a new key to attest again.",
  },
  sigRl: {
    subject: "signature",
    effect:
      "The signature goes on the SigRL. Its maker stays unknown, but can no longer attest. The other members sign against the new list.",
    undoing: `But that can single out a signer. ${SINGLING_OUT}`,
  },
  verifierRl: {
    subject: "pseudonym",
    effect:
      "The pseudonym goes on the VerifierRL, and its member is refused under this group’s basename. Other basenames are not affected.",
    undoing: `But that can single out a signer. ${SINGLING_OUT}`,
  },
  groupRl: {
    subject: "group",
    effect:
      "The group goes on the GroupRL, which its CA’s groups on that curve share. Every one of its members is refused.",
    undoing: "Lifting accepts its members again, except those that another list revokes.",
  },
};

const OUTCOMES = { changed: "Revoked.", unchanged: "Already revoked, so nothing has changed." };

interface RevokeDialogProps {
  group: Group;
  target: Target;
  /** Also after a revocation, once the user has seen all that there is to say of it. */
  onClose(): void;
  /** Also for a repeat. The dialog may have more to say, so this must not close it. */
  onRevoked?(change: ListChange): void;
}

/** The confirmation of every revocation. */
export function RevokeDialog({ group, target, onClose, onRevoked }: RevokeDialogProps) {
  const list = listOf(target);
  const { subject, effect, undoing } = CONSEQUENCES[list];
  const additions = target.by === "request" ? target.additions : [{ group, added: 1 }];
  const isSeveral = additions.length > 1 || additions.some(({ added }) => added > 1);
  const title = isSeveral ? `Revoke these ${subject}s?` : `Revoke this ${subject}?`;
  const obstacle = additions.map(({ group }) => whyFixed(group, list)).find(Boolean);
  if (obstacle) {
    return (
      <Dialog title={`This ${subject} cannot be revoked here`} onClose={onClose}>
        <ObstacleNotice obstacle={obstacle} />
      </Dialog>
    );
  }

  const isFinal = list === "privRl";
  return (
    <ChangeDialog
      {...{ title, onClose }}
      lead={`${effect} It holds here at once, and elsewhere when verifiers have the new list.`}
      action="Revoke"
      outcomes={OUTCOMES}
      change={(client, reason) => revoke(client, group.name, target, reason)}
      onChanged={onRevoked}
    >
      <Notice
        tone={isFinal ? "danger" : "neutral"}
        title={isFinal ? "This cannot be undone." : "You can undo this by lifting the entry."}
      >
        <p>{undoing}</p>
      </Notice>
      <section className="stack tight">
        <h3>What the longer list costs</h3>
        {additions.map((addition) => (
          <ListCost key={addition.group.name} {...addition} list={list} />
        ))}
      </section>
    </ChangeDialog>
  );
}
