import type { Group } from "@anonattest/api";
import { Link } from "react-router";
import { groupPath, revocationPath } from "../../lib/paths.js";
import { CodeBlock } from "../../ui/copy.js";
import { Notice, Warnings } from "../../ui/notice.js";
import { serverAddress } from "./command-line.js";
import { recoveryCommands } from "./commands.js";

/** What its status means, in a line. */
export function summaryOf({ status, imported }: Group): string | undefined {
  if (imported) return "Its issuer is elsewhere, so its devices are only verified here.";
  return status === "active" ? "Devices can enrol in this group, and attest." : undefined;
}

function Held({ name }: Group) {
  const { fromExport, fromFloor } = recoveryCommands(name, serverAddress());
  return (
    <Notice tone="warning" title="This group was restored from a backup">
      <p>
        Its lists may lack later revocations, so it does not enrol, attest or export. Recover it on
        the command line, from the folder of its latest export:
      </p>
      <CodeBlock text={fromExport} what="command to recover from an export" />
      <p>
        If that is lost, give a VERSION no lower than any that was published. Then revoke again all
        that was revoked after the backup.
      </p>
      <CodeBlock text={fromFloor} what="command to recover without an export" />
      <p>Both take an admin’s token in ANONATTEST_ADMIN_TOKEN.</p>
    </Notice>
  );
}

/** All that an operator should know before using the group. */
export function GroupState({ group, warnings }: { group: Group; warnings: string[] }) {
  const { name, status, successor } = group;
  // `Held` says the same in full.
  const others = [...warnings, ...group.warnings].filter(
    (warning) => !warning.includes("anonattest recover"),
  );

  return (
    <>
      {status === "held" && <Held {...group} />}
      {status === "disabled" && (
        <Notice title="This group is disabled">
          No device can enrol or attest here. No file says so: verifiers that work from an export
          still accept its members.
        </Notice>
      )}
      {status === "revoked" && (
        <Notice tone="danger" title="This group is revoked">
          <p>
            It is on <Link to={revocationPath(name, "groupRl")}>its CA’s GroupRL</Link>. Every
            verifier with that list refuses all its members, and no device can enrol here.
          </p>
        </Notice>
      )}
      {successor && (
        <Notice tone="accent" title="This group has been rolled over">
          <p>
            Its successor is <Link to={groupPath(successor)}>{successor}</Link>. Each device needs a
            fresh token to join that.
            {status === "active" && " Disable this group once they have moved."}
          </p>
        </Notice>
      )}
      <Warnings warnings={others} group={name} />
    </>
  );
}
