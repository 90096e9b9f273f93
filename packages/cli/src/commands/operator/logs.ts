/** The kept attestations, and the audit log. */

import type { VerdictStatus } from "@anonattest/api";
import type { AuditEntry, Input } from "@anonattest/client";
import type { CommandHeading } from "../../arguments/command.js";
import { textOption } from "../../arguments/options.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";
import { bytesFact } from "../../operator/wording.js";
import { factLines } from "../../terminal/printing.js";
import { listOption } from "./revocations.js";

const NEWEST_ROWS = 100;
const ANY_GROUP = { name: "[name]", description: "only those of this group" };

export const attestations: CommandHeading = {
  name: "attestations",
  summary: "list and show the attestations that are still kept",
  help: `
revoke signature and revoke pseudonym take one's id as --attestation.

Example:
  anonattest attestations list sensors --data authority`,
};

type ListFlags = LimitFlags & { status?: VerdictStatus; subject?: string };

export const attestationsList: OperatorCommand<ListFlags> = {
  name: "list",
  summary: "list them, the newest first",
  operand: ANY_GROUP,
  options: () => [
    textOption("--status <word>", "only those with this verdict, such as valid"),
    textOption("--subject <sub>", "only those whose token has this subject"),
    limitOption(NEWEST_ROWS),
  ],
  help: `
Example:
  anonattest attestations list sensors --status valid --data authority`,

  run({ flags, client }, name?: string) {
    const query = { name, status: flags.status, subject: flags.subject };
    return listing(itemsOf(client.listAttestations, query, flags), flags, {
      id: ({ id }) => id,
      at: ({ at }) => at,
      group: ({ group }) => group,
      status: ({ status }) => status,
      subject: ({ subject }) => subject,
      audience: ({ audience }) => audience,
    });
  },
};

export const attestationsShow: OperatorCommand = {
  name: "show",
  summary: "show one, with its payload",
  operand: { name: "<id>", description: "from attestations list, or its token's jti" },
  help: `
--json also gives the signature and the challenge's message, in base64.

Example:
  anonattest attestations show "$id" --data authority`,

  async run({ client }, id) {
    const kept = await client.getAttestation({ id });
    const lines = factLines([
      ["attestation", kept.id],
      ["group", kept.group],
      ["status", kept.status],
      ["reason", kept.reason],
      ["verified", kept.at],
      ["kept until", kept.expiresAt],
      ["audience", kept.audience],
      ["subject", kept.subject],
      bytesFact("payload", kept.payload?.length ? kept.payload : undefined),
      ["signature", kept.signature ? `${kept.signature.length} bytes` : "not kept"],
    ]);
    return { data: kept, lines };
  },
};

/** The reason, and those details that fit on a line. */
function describeEntry({ reason, details, version }: AuditEntry): string {
  const shown = Object.entries({
    ...details,
    ...(version !== undefined && { version }),
    reason,
  }).filter(([, value]) => value !== undefined && typeof value !== "object");
  const spell = (value: unknown) => (/\s/.test(`${value}`) ? JSON.stringify(value) : value);
  return shown.map(([name, value]) => `${name}=${spell(value)}`).join(" ");
}

type AuditFlags = LimitFlags & Omit<Input<"listAudit">, "name" | "limit" | "cursor">;

export const audit: OperatorCommand<AuditFlags> = {
  name: "audit",
  summary: "list who changed what, the newest first",
  operand: ANY_GROUP,
  options: () => [
    textOption("--action <name>", "only these, such as revoke or revoke.key"),
    textOption("--actor <name>", "only this one's, such as token:alice"),
    textOption("--search <text>", "in the actor, action, group or reason"),
    textOption("--since <time>", "from then on, such as 2030-01-31T12:00:00Z"),
    textOption("--until <time>", "before then, such as 2030-01-31 (UTC)"),
    listOption("the versions of"),
    limitOption(NEWEST_ROWS),
  ],
  help: `
Example:
  anonattest audit sensors --action revoke --data authority`,

  run({ flags, client }, name?: string) {
    const { action, actor, search, since, until, list } = flags;
    const query = { name, action, actor, search, since, until, list };
    return listing(itemsOf(client.listAudit, query, flags), flags, {
      number: ({ sequence }) => sequence,
      at: ({ at }) => at,
      actor: ({ actor }) => actor,
      action: ({ action }) => action,
      group: ({ group }) => group,
      details: describeEntry,
    });
  },
};
