/** Groups whose issuer is elsewhere. */

import { ApiError } from "@anonattest/api";
import { schemeOfGroup } from "@anonattest/sdk/epid";
import type { Handler } from "../context.js";
import { SCHEMES } from "../schemes/index.js";
import { lockTables } from "../store/store.js";
import { adopt, conclude, givenKinds, openGiven } from "./adoption.js";
import { groupRlOwnerOf } from "./ca.js";
import { describeGroup } from "./describe.js";
import { insertGroup } from "./insertion.js";
import { forgetLists } from "./list-rows.js";
import { isMadeHere } from "./lists.js";
import { bareFilesOf, isImported, readAgain, readGroup, requireRecovered } from "./state.js";

export const importGroup: Handler<"importGroup"> = async ({ store }, input, caller) => {
  const { name, publicKey, ca, basename } = input;
  const scheme = schemeOfGroup(publicKey) === "daa" ? "daa" : "epid";
  const files = { group: publicKey, ca, basename };
  const { id, curve, hash } = await SCHEMES[scheme].check(files);
  const given = await openGiven(SCHEMES[scheme], files, input);
  return store.change(caller.name, async (change) => {
    const state = await insertGroup(change, {
      id,
      name,
      scheme,
      curve,
      hash,
      public_key: publicKey,
      ca: ca ?? null,
      group_rl_owner: ca ? await groupRlOwnerOf(ca, curve) : id,
      basename: basename ?? null,
      issuer_key: null,
    });
    const { warnings } = await adopt(change, state, given);
    return conclude(change, state, "group.import", { details: { id, scheme, curve }, warnings });
  });
};

export const updateLists: Handler<"updateLists"> = async ({ store, catalog }, input, caller) => {
  const known = requireRecovered(await catalog.get(input.name));
  if (!isImported(known)) {
    const detail = `the lists of ${input.name} are made here`;
    const hint = "change them with anonattest revoke and lift, or after a restore with recover";
    throw new ApiError("not-applicable", detail, hint);
  }
  if (givenKinds(input).length === 0) {
    throw new ApiError("bad-request", "no list was given", "give the newer lists");
  }
  const given = await openGiven(known.scheme, bareFilesOf(known), input);
  return store.change(caller.name, async (change) => {
    const state = requireRecovered(await readAgain(change, known));
    const { isChanged, warnings } = await adopt(change, state, given);
    if (isChanged) return conclude(change, state, "group.update", { warnings });
    const group = describeGroup(state);
    return { ...group, warnings: [...warnings, ...group.warnings] };
  });
};

/** A GroupRL goes with the last group that shares it, unless that is the store's own. */
export const removeGroup: Handler<"removeGroup"> = ({ store }, { name }, caller) =>
  store.change(caller.name, async (change) => {
    const { sql } = change;
    const state = await readGroup(sql, name);
    if (!isImported(state)) {
      const detail = `${name} was created here, and its key would be lost`;
      throw new ApiError("not-applicable", detail, "anonattest group disable stops it");
    }
    const { id, group_rl_owner } = state.row;
    await sql.deleteFrom("groups").where("id", "=", id).execute();
    for (const table of ["challenges", "attestations"] as const) {
      await sql.deleteFrom(table).where("group_id", "=", id).execute();
    }
    await lockTables(sql, store.database.kind, ["attestation_counts"]);
    await sql.deleteFrom("attestation_counts").where("group_id", "=", id).execute();
    await forgetLists(sql, id);
    const sharers = sql
      .selectFrom("groups")
      .select("id")
      .where("group_rl_owner", "=", group_rl_owner);
    if (!(await sharers.executeTakeFirst()) && !(await isMadeHere(change, state, "groupRl"))) {
      await forgetLists(sql, group_rl_owner);
    }
    await change.audit("group.remove", { group: name, details: { id } });
    return describeGroup(state);
  });
