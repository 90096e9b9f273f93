import type { Group } from "@anonattest/api";
import type { ReactNode } from "react";
import { IS_SERVED } from "../../backend/backend.js";
import { CodeBlock } from "../../ui/copy.js";
import { Card } from "../../ui/page.js";
import { enrolCommands, signCommand, unpackCommand, verifyCommand } from "./commands.js";

export const serverAddress = () => new URL(".", location.href).href;

function Recipe({ title, text, children }: { title: string; text: string; children: ReactNode }) {
  return (
    <section className="stack tight" aria-label={title}>
      <div>
        <h3>{title}</h3>
        <p className="muted small">{children}</p>
      </div>
      <CodeBlock text={text} what={`command to ${title.toLowerCase()}`} />
    </section>
  );
}

export function CommandLine({ group }: { group: Group }) {
  const canEnrol = IS_SERVED && !group.imported && group.status === "active";
  return (
    <Card
      title="Command line"
      lead={
        IS_SERVED
          ? "For a POSIX shell, with this group’s names filled in."
          : "No program can reach this demo, but its files work anywhere."
      }
    >
      {canEnrol && (
        <Recipe title="Enrol and attest" text={enrolCommands(group, serverAddress())}>
          Put one enrolment token in token.txt. The device makes its own key, which no one else
          sees.
        </Recipe>
      )}
      <Recipe title="Unpack the export" text={unpackCommand(group)}>
        Export the zip first, and again after each revocation.
      </Recipe>
      {!group.imported && (
        <Recipe title="Sign a message" text={signCommand(group)}>
          In place of member.key, name one of this group’s bulk keys.
        </Recipe>
      )}
      <Recipe title="Verify a signature" text={verifyCommand(group)}>
        This needs only the export, the signature and its message.
      </Recipe>
    </Card>
  );
}
