import type { ListKind } from "@anonattest/api";
import { LIST_KINDS, LIST_NAMES } from "@anonattest/api/basics";
import { GROUP_NAME } from "../../arguments/command.js";
import { singleOption, textOption } from "../../arguments/options.js";
import { Failure } from "../../failure.js";
import type { OperatorCommand } from "../../operator/definition.js";
import { itemsOf, type LimitFlags, limitOption, listing } from "../../operator/listing.js";

const CHOICES = "priv-rl, sig-rl, group-rl or verifier-rl";

/** As a flag, the API or the output spells it. */
function parseList(value: string, flag: string): ListKind {
  const letters = value.replace("-", "").toLowerCase();
  const list = LIST_KINDS.find((kind) => kind.toLowerCase() === letters);
  if (list) return list;
  throw new Failure("usage", `${flag} has no such choice`, `give ${CHOICES}`);
}

export const listOption = (lead: string) =>
  singleOption("--list <kind>", `${lead} ${CHOICES}`, parseList);

export const revocations: OperatorCommand<LimitFlags & { list?: ListKind; search?: string }> = {
  name: "revocations",
  summary: "list the entries of a group's revocation lists",
  operand: GROUP_NAME,
  options: () => [
    listOption("only"),
    textOption("--search <text>", "only those whose id, hex or reason holds this"),
    limitOption(),
  ],
  help: `
lift takes an entry's id as --entry. --json also gives each entry's bytes.

Example:
  anonattest revocations sensors --list sig-rl --data authority`,

  async run({ flags, client }, name) {
    const { lists } = await client.getGroup({ name });
    async function* entries() {
      for (const list of flags.list ? [flags.list] : LIST_KINDS.filter((kind) => lists[kind])) {
        const query = { name, list, search: flags.search };
        for await (const entry of itemsOf(client.listEntries, query, flags))
          yield { list, ...entry };
      }
    }
    return listing(entries(), flags, {
      list: ({ list }) => LIST_NAMES[list],
      index: ({ index }) => index,
      id: ({ id }) => id,
      revoked: ({ revokedAt }) => revokedAt,
      reason: ({ reason }) => reason,
    });
  },
};
