import type { Handler } from "../context.js";
import { readAgain } from "../groups/state.js";
import { countMembers, requireAdmitting, withIssuerKey } from "./issuer.js";

const WARNING =
  "the issuer knows these keys, since it made them: whoever keeps a copy can recognise and forge " +
  "their signatures. A device that enrols with a token never shows its key to anyone";

export const issueKeys: Handler<"issueKeys"> = async ({ store, catalog }, input, caller) => {
  const { name, count } = input;
  const state = requireAdmitting(await catalog.get(name));
  const keys = await withIssuerKey(await store.vaultOf(await store.row()), state, (files) =>
    state.scheme.issueKeys(files, input),
  );
  await store.change(caller.name, async (change) => {
    await countMembers(change.sql, requireAdmitting(await readAgain(change, state)), count);
    await change.audit("member.issue", { group: name, details: { count } });
  });
  return { keys, warnings: [WARNING] };
};
