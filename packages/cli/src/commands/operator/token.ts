import { API_LIMITS } from "@anonattest/api/basics";
import type { Output } from "@anonattest/client";
import { type CommandHeading, GROUP_NAME } from "../../arguments/command.js";
import { countOption } from "../../arguments/options.js";
import type { FileArgument } from "../../files/argument.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { expiresOption, labelOption } from "../../operator/flags.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";
import { deliverTokens, tokenFileOption } from "../../operator/secrets.js";

const MOST_TOKENS = 100_000;

export const token: CommandHeading = {
  name: "token",
  summary: "make enrolment tokens, each of which admits one device",
  help: `
Example:
  anonattest token create sensors --out token.txt --data authority`,
};

interface CreateFlags {
  count?: number;
  expires?: number;
  label?: string;
  out?: FileArgument;
}

export const tokenCreate: OperatorCommand<CreateFlags> = {
  name: "create",
  summary: "make tokens, and print one on each line",
  operand: GROUP_NAME,
  options: () => [
    countOption("--count <n>", "how many (default: 1)", "a number of tokens", MOST_TOKENS, 1),
    expiresOption("1d"),
    labelOption(),
    tokenFileOption(),
  ],
  help: `
A token is shown only now. --json also gives its id, which token void takes.

Example:
  anonattest token create sensors --count 10 --expires 7d --data authority`,

  async run({ flags: { count = 1, expires: lifetimeSeconds, label, out }, client }, name) {
    const { tokensPerRequest } = API_LIMITS;
    const { records, lines } = await deliverTokens(out, async () => {
      const made: Output<"createTokens">["tokens"] = [];
      for (let left = count; left > 0; left -= tokensPerRequest) {
        const batch = { name, count: Math.min(left, tokensPerRequest), lifetimeSeconds, label };
        made.push(...(await client.createTokens(batch)).tokens);
      }
      return made;
    });
    return { data: { tokens: records }, lines };
  },
};

export const tokenList: OperatorCommand<LimitFlags> = {
  name: "list",
  summary: "list a group's tokens, the newest first",
  operand: GROUP_NAME,
  options: () => [limitOption()],
  help: `
Example:
  anonattest token list sensors --data authority`,

  run: ({ flags, client }, name) =>
    listing(itemsOf(client.listTokens, { name }, flags), flags, {
      id: ({ id }) => id,
      status: ({ status }) => status,
      expires: ({ expiresAt }) => expiresAt,
      label: ({ label }) => label,
    }),
};

export const tokenVoid: OperatorCommand = {
  name: "void",
  summary: "void a token that has not been used",
  operand: [GROUP_NAME, { name: "<id>", description: "the token's id, from token list" }],
  help: `
Example:
  anonattest token void sensors "$id" --data authority`,

  async run({ client }, name, id) {
    const voided = await client.voidToken({ name, id });
    return { data: voided, lines: [`token ${voided.id} is ${voided.status}`] };
  },
};
