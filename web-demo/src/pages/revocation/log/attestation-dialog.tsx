import { API_LIMITS, type Output, toHex } from "@anonattest/api";
import { useRead } from "../../../backend/queries.js";
import { formatBytes } from "../../../lib/format.js";
import { attestationsPath } from "../../../lib/paths.js";
import { VerdictBadge } from "../../../ui/badge.js";
import { Button, ButtonLink } from "../../../ui/button.js";
import { Hex } from "../../../ui/copy.js";
import { Dialog, DialogActions } from "../../../ui/dialog.js";
import { Facts } from "../../../ui/facts.js";
import { Notice } from "../../../ui/notice.js";
import { Await } from "../../../ui/states.js";
import { ExactTime } from "../../../ui/time.js";

const DIGITS = 24;

/** As text, if it is text. */
function Payload({ bytes }: { bytes: Uint8Array | undefined }) {
  if (!bytes) return `Not kept, being over ${formatBytes(API_LIMITS.keptPayload)}`;
  if (bytes.length === 0) return "Empty";
  const text = new TextDecoder().decode(bytes);
  const isText = !/[\uFFFD\p{Cc}]/u.test(text.replace(/\s/g, ""));
  return isText ? <code>{text}</code> : <Hex value={toHex(bytes)} what="payload" digits={DIGITS} />;
}

function AttestationFacts({ kept }: { kept: Output<"getAttestation"> }) {
  const { id, status, reason, at, expiresAt, audience, subject, signature, message } = kept;
  return (
    <Facts
      facts={{
        Verdict: (
          <>
            <VerdictBadge status={status} /> {status !== "valid" && <code>{reason}</code>}
          </>
        ),
        Id: <Hex value={id} what="attestation’s id" />,
        Verified: <ExactTime at={at} />,
        "Kept until": <ExactTime at={expiresAt} />,
        Audience: audience,
        Subject: subject && <Hex value={subject} what="subject" digits={DIGITS} />,
        Challenge: message && <Hex value={toHex(message)} what="challenge" digits={DIGITS} />,
        Payload: signature && <Payload bytes={kept.payload} />,
        Signature: signature && <Hex value={toHex(signature)} what="signature" digits={DIGITS} />,
      }}
    />
  );
}

interface AttestationDialogProps<Way> {
  id: string;
  ways: readonly Way[];
  onRevoke(by: Way): void;
  onClose(): void;
}

export function AttestationDialog<Way extends string>(props: AttestationDialogProps<Way>) {
  const { id, ways, onRevoke, onClose } = props;
  const query = useRead("getAttestation", { id });
  return (
    <Dialog title="Attestation" lead="All that the authority knows of it." onClose={onClose}>
      <Await query={query} what="the attestation">
        {(kept) => (
          <>
            <AttestationFacts kept={kept} />
            {!kept.signature && (
              <Notice>No member is known to have made it, so there is nobody to revoke.</Notice>
            )}
            <DialogActions>
              {kept.subject && (
                <ButtonLink to={attestationsPath(kept.group, kept.subject)} onClick={onClose}>
                  All of this subject
                </ButtonLink>
              )}
              {kept.signature &&
                ways.map((by) => (
                  <Button key={by} onClick={() => onRevoke(by)}>
                    Revoke by {by}
                  </Button>
                ))}
            </DialogActions>
          </>
        )}
      </Await>
    </Dialog>
  );
}
