/** Creating, listing and disabling groups. */

import { ApiError, type Group, type Input } from "@anonattest/api";
import type { Caller, Context, Handler } from "../context.js";
import { badRequest } from "../errors.js";
import { SCHEMES } from "../schemes/index.js";
import { readPage } from "../store/paging.js";
import type { Change } from "../store/store.js";
import { groupRlOwnerOf, withCaKey } from "./ca.js";
import { describeGroup } from "./describe.js";
import { insertGroup, issuerKeyPurpose } from "./insertion.js";
import { readGroup, requireOwn } from "./state.js";

const LONGEST_NAME = 64;

async function create(change: Change, input: Input<"createGroup">): Promise<Group> {
  const { name, scheme = "epid", curve = "fp256bn", hash = "sha256", basename } = input;
  const { id, publicKey, issuerKey } = await withCaKey(change, (key) =>
    SCHEMES[scheme].createGroup(key, curve, hash),
  );
  const state = await insertGroup(change, {
    issuer_key: await change.vault.seal(issuerKeyPurpose(id), issuerKey),
    id,
    name,
    scheme,
    curve,
    hash,
    public_key: publicKey,
    ca: change.row.ca,
    group_rl_owner: await groupRlOwnerOf(change.row.ca, curve),
    basename: basename ?? null,
  });
  await change.audit("group.create", { group: name, details: { id, scheme, curve } });
  return describeGroup(state);
}

export const createGroup: Handler<"createGroup"> = ({ store }, input, caller) =>
  store.change(caller.name, (change) => create(change, input));

/** "sensors" gives "sensors-2", and that gives "sensors-3". */
function nextName(name: string): string {
  const [, stem = name, number = "1"] = name.match(/^(.*)-(\d{1,9})$/) ?? [];
  const next = `${stem}-${Number(number) + 1}`;
  if (next.length <= LONGEST_NAME) return next;
  throw badRequest("successor", `the name ${next} would be too long`, "name the successor");
}

export const createSuccessor: Handler<"createSuccessor"> = ({ store }, input, caller) =>
  store.change(caller.name, async (change) => {
    const { sql } = change;
    const { row } = requireOwn(await readGroup(sql, input.name), "ask its issuer for a new group");
    if (row.successor) {
      const detail = `${row.name} has a successor already: ${row.successor}`;
      throw new ApiError("group-exists", detail, `use that group, or roll ${row.successor} over`);
    }
    const successor = input.successor ?? nextName(row.name);
    const group = await create(change, {
      name: successor,
      scheme: row.scheme,
      curve: row.curve,
      hash: row.hash as Input<"createGroup">["hash"],
      basename: row.basename ?? undefined,
    });
    await sql.updateTable("groups").set({ successor }).where("id", "=", row.id).execute();
    await change.audit("group.rollover", { group: row.name, details: { successor } });
    return group;
  });

function setDisabled({ store }: Context, input: Input<"disableGroup">, caller: Caller, to: 0 | 1) {
  const { name, reason } = input;
  return store.change(caller.name, async ({ sql, audit }) => {
    const state = await readGroup(sql, name);
    if (state.row.disabled !== to) {
      await sql.updateTable("groups").set({ disabled: to }).where("name", "=", name).execute();
      await audit(to ? "group.disable" : "group.enable", { group: name, reason });
    }
    return describeGroup(await readGroup(sql, name, state));
  });
}

export const disableGroup: Handler<"disableGroup"> = (...call) => setDisabled(...call, 1);
export const enableGroup: Handler<"enableGroup"> = (...call) => setDisabled(...call, 0);

export const getGroup: Handler<"getGroup"> = async ({ catalog }, { name }) =>
  describeGroup(await catalog.get(name));

export const listGroups: Handler<"listGroups"> = async ({ store, catalog }, query) => {
  const names = store.sql.selectFrom("groups").select("name");
  const page = await readPage(names, { by: "name", direction: "asc" }, query, ({ name }) => name);
  const stamp = await store.stamp();
  const items: Group[] = [];
  for (const name of page.items) {
    try {
      items.push(describeGroup(await catalog.get(name, stamp)));
    } catch (error) {
      // It may have been removed since the names were read.
      if (!(error instanceof ApiError && error.code === "not-found")) throw error;
    }
  }
  return { ...page, items };
};
