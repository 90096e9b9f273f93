import type { Role } from "@anonattest/api";
import type { CommandHeading } from "../../arguments/command.js";
import { choiceOption, textOption } from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { expiresOption } from "../../operator/flags.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";
import { deliverTokens, tokenFileOption } from "../../operator/secrets.js";

const ROLES: Role[] = ["admin", "read-only"];

export const access: CommandHeading = {
  name: "access",
  summary: "make bearer tokens for the server's API",
  help: `
Example:
  anonattest access create --label alice --role admin --data authority`,
};

interface CreateFlags {
  label: string;
  role: Role;
  expires?: number;
  out?: FileArgument;
}

export const accessCreate: OperatorCommand<CreateFlags> = {
  name: "create",
  summary: "make a bearer token, and print it",
  options: () => [
    textOption("--label <text>", "who holds it, for the audit log").makeOptionMandatory(),
    choiceOption("--role <role>", ROLES.join(" or "), ROLES).makeOptionMandatory(),
    expiresOption("never"),
    tokenFileOption(),
  ],
  createsStore: true,
  help: `
The token is shown only now. With --server, give it as --access-token-file or in
ANONATTEST_ADMIN_TOKEN.

Example:
  anonattest access create --label dashboard --role read-only --expires 90d \\
    --out dashboard.token --data authority`,

  async run({ flags: { label, role, expires: lifetimeSeconds, out }, client }) {
    const { records, lines } = await deliverTokens(out, async () => [
      await client.createAccessToken({ label, role, lifetimeSeconds }),
    ]);
    return { data: records[0] as object, lines };
  },
};

export const accessList: OperatorCommand<LimitFlags> = {
  name: "list",
  summary: "list the bearer tokens, the newest first",
  options: () => [limitOption()],
  help: `
Example:
  anonattest access list --data authority`,

  run: ({ flags, client }) =>
    listing(itemsOf(client.listAccessTokens, {}, flags), flags, {
      id: ({ id }) => id,
      role: ({ role }) => role,
      status: ({ status }) => status,
      expires: ({ expiresAt = "never" }) => expiresAt,
      label: ({ label }) => label,
    }),
};

export const accessVoid: OperatorCommand = {
  name: "void",
  summary: "void a bearer token",
  operand: { name: "<id>", description: "the token's id, from access list" },
  help: `
Example:
  anonattest access void "$id" --data authority`,

  async run({ client }, id) {
    const voided = await client.voidAccessToken({ id });
    return { data: voided, lines: [`the token of ${voided.label} is ${voided.status}`] };
  },
};
