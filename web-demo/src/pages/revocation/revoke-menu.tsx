import type { Group } from "@anonattest/api";
import { Ban, Boxes, FileInput, Fingerprint, KeyRound, ScrollText, Signature } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { revocationPath } from "../../lib/paths.js";
import { Menu } from "../../ui/menu.js";
import { EvidenceDialog } from "./evidence/evidence-dialog.js";
import type { EvidenceKind } from "./evidence/form.js";
import { canRevoke, waysFromLog } from "./obstacles.js";
import { RevokeDialog } from "./revoke-dialog.js";

const WAYS = [
  { by: "key", label: "A leaked key", icon: KeyRound },
  { by: "signature", label: "A signature", icon: Signature },
  { by: "pseudonym", label: "A pseudonym", icon: Fingerprint },
  { by: "group", label: "The whole group", icon: Boxes },
] as const;

/** Every way in which this group's members can be revoked. */
export function RevokeMenu({ group, groups }: { group: Group; groups: readonly Group[] }) {
  const navigate = useNavigate();
  const [kind, setKind] = useState<EvidenceKind | "group">();
  const onClose = () => setKind(undefined);
  const ways = WAYS.filter(({ by }) => canRevoke(group, by));
  if (ways.length === 0) return null;
  const items = [
    waysFromLog(group).length > 0 && {
      label: "From an attestation",
      icon: ScrollText,
      onSelect: () => navigate(revocationPath(group.name, "attestations")),
    },
    ...ways.map(({ by, ...item }) => ({ ...item, onSelect: () => setKind(by) })),
    canRevoke(group, "signature") && {
      label: "From Intel’s request file",
      icon: FileInput,
      onSelect: () => setKind("request"),
    },
  ];
  return (
    <>
      <Menu variant="primary" icon={Ban} items={items}>
        Revoke
      </Menu>
      {kind === "group" ? (
        <RevokeDialog {...{ group, onClose }} target={{ by: "group" }} />
      ) : (
        kind && <EvidenceDialog {...{ kind, group, groups, onClose }} />
      )}
    </>
  );
}
