import { FIRMWARE_SIG_RL_LIMIT, type Group, type ListKind, LONG_SIG_RL } from "@anonattest/api";
import { formatNumber } from "../../lib/format.js";
import { LISTS } from "../../lib/vocabulary.js";
import { Notice } from "../../ui/notice.js";
import { costsOf, TIMED_ON } from "./costs.js";
import "./revocation.css";

function summaryOf({ basename }: Group, list: ListKind): string {
  if (list === "sigRl") {
    return `Each entry adds a proof to every signature. The firmware stores at most ${FIRMWARE_SIG_RL_LIMIT} entries.`;
  }
  const device = `A device pays nothing, since it never reads the ${LISTS[list].name}.`;
  if (list !== "privRl") return `${device} A verifier makes one look-up.`;
  return basename
    ? `${device} Under a basename, a verifier goes through it once, and later verifications cost no more.`
    : `${device} A verifier tries every key on every signature.`;
}

function remedyFor({ imported, successor }: Group): string {
  if (imported) return "Ask the issuer to prune it, or to move the devices to a new group.";
  const move = successor
    ? `move the devices to the group’s successor, ${successor}`
    : "roll the group over to one with empty lists";
  return `Prune the entries whose key is revoked too, or ${move}.`;
}

/** Nothing while the list is short. */
export function SigRlAdvice({ group, count }: { group: Group; count: number }) {
  if (count < LONG_SIG_RL) return null;
  const isTooLong = count > FIRMWARE_SIG_RL_LIMIT;
  return (
    <Notice
      tone={isTooLong ? "danger" : "warning"}
      title={
        isTooLong
          ? `The firmware cannot store a SigRL of more than ${FIRMWARE_SIG_RL_LIMIT} entries.`
          : `A SigRL of ${formatNumber(count)} entries slows every device.`
      }
    >
      <p>{remedyFor(group)}</p>
    </Notice>
  );
}

export function ListCost({ group, list, added }: { group: Group; list: ListKind; added: number }) {
  const count = group.lists[list]?.count ?? 0;
  const costs = costsOf(group, list, added);
  const entries = {
    work: `Entries on the ${LISTS[list].name}`,
    before: formatNumber(count),
    after: formatNumber(count + added),
    change: `+${formatNumber(added)}`,
  };
  return (
    <>
      <p>{summaryOf(group, list)}</p>
      <table className="costs small" aria-label={`Costs in ${group.name}`}>
        <thead>
          <tr>
            <th scope="col">In {group.name}</th>
            <th scope="col">Now</th>
            <th scope="col">After</th>
            <th scope="col">Change</th>
          </tr>
        </thead>
        <tbody>
          {[entries, ...costs].map(({ work, before, after, change }) => (
            <tr key={work}>
              <th scope="row">{work}</th>
              <td>{before}</td>
              <td>{after}</td>
              <td>{change}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {costs.length > 0 && (
        <p className="muted small">
          Estimated from measurements. Time is the SDK’s, on one core of an {TIMED_ON}.
          {list === "sigRl" && " Instructions were counted under QEMU, with no accelerator."}
        </p>
      )}
      {list === "sigRl" && <SigRlAdvice group={group} count={count + added} />}
    </>
  );
}
