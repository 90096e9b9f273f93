import { type Group, type LoggedAttestation, VerdictStatus } from "@anonattest/api";
import { Inbox, RefreshCw, SearchX } from "lucide-react";
import { useRead } from "../../../backend/queries.js";
import { usePages } from "../../../backend/use-pages.js";
import { attestationsPath } from "../../../lib/paths.js";
import { factsOf } from "../../../lib/problem.js";
import { VERDICTS } from "../../../lib/vocabulary.js";
import { Button, ButtonLink } from "../../../ui/button.js";
import { SelectField, TextField } from "../../../ui/fields.js";
import { FocusKeeper } from "../../../ui/focus-keeper.js";
import { Card } from "../../../ui/page.js";
import { Await, Empty, Loading, LoadMore } from "../../../ui/states.js";
import { ObstacleNotice } from "../obstacle-notice.js";
import { waysFromLog, whyFixed } from "../obstacles.js";
import { useParameter, useSearchText } from "../parameters.js";
import { logSearchOf, withoutToken } from "../searching.js";
import { AttestationTable } from "./attestation-table.js";

const PAGE_SIZE = 25;

const VERDICT_OPTIONS = [
  { value: "", label: "All verdicts" },
  ...Object.entries(VERDICTS).map(([value, { name }]) => ({ value, label: name })),
];

function OneAttestation({ group, id }: { group: Group; id: string }) {
  const query = useRead("getAttestation", { id });
  if (factsOf(query.error).code === "not-found") {
    return (
      <Empty icon={SearchX} title="No attestation with that id is kept">
        It may be past its time, which is one day by default.
      </Empty>
    );
  }
  const elsewhere = ({ group }: LoggedAttestation) => (
    <Empty
      icon={SearchX}
      title={`That attestation was made in ${group}`}
      actions={<ButtonLink to={attestationsPath(group, id)}>Show it there</ButtonLink>}
    />
  );
  return (
    <Await query={query} what="the attestation">
      {(found) =>
        found.group === group.name ? (
          <AttestationTable group={group} rows={[found]} />
        ) : (
          elsewhere(found)
        )
      }
    </Await>
  );
}

function NoAttestations({ isFiltered }: { isFiltered: boolean }) {
  if (isFiltered) return <Empty icon={SearchX} title="No attestation matches" />;
  return (
    <Empty icon={Inbox} title="No attestation is kept">
      Each one appears here when a device attests, and stays for one day by default.
    </Empty>
  );
}

/** It is not live: a row must not move from under a pointer that is about to revoke it. */
export function AttestationLog({ group }: { group: Group }) {
  const { text, setText, settled, isTyping } = useSearchText((text) => !!logSearchOf(text));
  const [verdict, setVerdict] = useParameter("verdict");
  const status = VerdictStatus.options.find((status) => status === verdict);
  const isMistyped = !isTyping && !logSearchOf(text);
  const { id, subject } = logSearchOf(settled) ?? {};
  const input = { name: group.name, status, subject, limit: PAGE_SIZE };
  const query = usePages("listAttestations", input, { enabled: !id, isStill: true });
  const obstacle = waysFromLog(group).length === 0 && whyFixed(group, "sigRl");

  /** Never those of an earlier search: they would be taken for this one's, and revoked. */
  function results() {
    if (isTyping) return <Loading what="the attestations" />;
    if (isMistyped) return <NoAttestations isFiltered />;
    if (id) return <OneAttestation {...{ group, id }} />;
    return (
      <Await query={query} what="the attestations">
        {(rows) =>
          rows.length > 0 ? (
            <AttestationTable {...{ group, rows }} />
          ) : (
            <NoAttestations isFiltered={!!(status || subject)} />
          )
        }
      </Await>
    );
  }

  return (
    <>
      <FocusKeeper>
        <Card
          title="Attestations"
          lead="The log shows the verdict and never the device. The newest is first."
          actions={
            <Button
              icon={RefreshCw}
              isBusy={query.isFetching}
              disabled={!!id}
              onClick={() => query.refetch()}
            >
              Refresh
            </Button>
          }
        >
          {obstacle && <ObstacleNotice obstacle={obstacle} />}
          <search className="filters">
            <TextField
              label={group.basename ? "Id or subject" : "Id"}
              type="search"
              placeholder="Paste it, or the attestation’s JWT"
              error={
                isMistyped
                  ? "Give a whole id (jti) of 44 hex digits, or a subject (sub) of 64."
                  : undefined
              }
              value={text}
              onChange={(text) => setText(withoutToken(text))}
            />
            <SelectField
              label="Verdict"
              options={VERDICT_OPTIONS}
              disabled={!!id}
              value={status ?? ""}
              onChange={setVerdict}
            />
          </search>
          {results()}
        </Card>
      </FocusKeeper>
      {!isTyping && !isMistyped && !id && <LoadMore query={query} />}
    </>
  );
}
