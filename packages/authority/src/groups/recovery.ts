/** Releasing a group that a restore has held, or putting right an earlier recovery. */

import { LIST_NAMES, type ListKind } from "@anonattest/api";
import type { Handler } from "../context.js";
import { badRequest, rejected } from "../errors.js";
import type { ListRow } from "../store/schema.js";
import type { Change } from "../store/store.js";
import { adopt, conclude, type GivenList, isUnnumbered, openGiven } from "./adoption.js";
import { writeList } from "./list-rows.js";
import { isMadeHere, openList, publish } from "./lists.js";
import { bareFilesOf, type GroupState, readAgain } from "./state.js";

/** Those that may have had versions which the backup does not know. */
function heldLists({ row, lists }: GroupState): ListRow[] {
  return Object.values(lists).filter(({ held }) => row.held || held);
}

const namesOf = (kinds: ListKind[]) => kinds.map((kind) => LIST_NAMES[kind]).join(", ");

/** Without a floor, the files must show that they can be the latest. */
async function requireLatest(state: GroupState, given: GivenList[], missing: ListKind[]) {
  const { name } = state.row;
  if (missing.length > 0 || given.length === 0) {
    const detail = `the latest ${namesOf(missing) || "lists"} of ${name} must be given`;
    throw badRequest(
      "floor",
      detail,
      "give the files that were last published, or a version floor",
    );
  }
  for (const { list, file } of given) {
    const { kind } = list;
    const known = heldLists(state).find((held) => held.kind === kind)?.version;
    if (known === undefined || kind === "groupRl") continue;
    if (isUnnumbered(state, list, file)) {
      const detail = `the ${LIST_NAMES[kind]} of ${name} is a bare file, which does not show its version`;
      throw badRequest("floor", detail, "give a version floor beside the files");
    }
    if (list.version >= known) continue;
    throw rejected(kind, {
      status: "list-mismatch",
      reason: "list-older",
      explanation: `this is version ${list.version}, but the store has version ${known}`,
      hint: "give the files that were last published, or a version floor",
    });
  }
}

/** An outside CA's list cannot be raised: only that CA can sign another version. */
async function raiseAbove(change: Change, state: GroupState, current: ListRow, floor: number) {
  const { kind, owner, count, file, version } = current;
  if (version > floor) return;
  const list = await openList(state, kind);
  list.setVersion(floor + 1);
  if (await isMadeHere(change, state, kind)) await publish(change, state, list);
  else if (isUnnumbered(state, list, file)) {
    await writeList(change, owner, { kind, count, version: list.version }, file);
  }
}

/** A floor below a known version is a slip. Another group's recovery may have raised the GroupRL. */
async function checkFloor(change: Change, state: GroupState, given: GivenList[], floor: number) {
  const stored = Object.values(state.lists).filter(({ kind, held }) => kind !== "groupRl" || held);
  for (const { kind, version } of [...stored, ...given.map(({ list }) => list)]) {
    if (floor >= version || !(await isMadeHere(change, state, kind))) continue;
    const detail = `the floor is ${floor}, but the ${LIST_NAMES[kind]} has had version ${version}`;
    throw badRequest("floor", detail, "give a number above every version ever published");
  }
}

export const recoverGroup: Handler<"recoverGroup"> = async ({ store, catalog }, input, caller) => {
  const { name, floor } = input;
  const known = await catalog.get(name);
  const given = await openGiven(known.scheme, bareFilesOf(known), input);
  return store.change(caller.name, async (change) => {
    const { sql } = change;
    const state = await readAgain(change, known);
    const missing = heldLists(state).flatMap(({ kind }) => (input[kind] ? [] : kind));
    if (floor === undefined) await requireLatest(state, given, missing);
    else await checkFloor(change, state, given, floor);

    const { warnings } = await adopt(change, state, given);
    if (floor !== undefined) {
      const adopted = await readAgain(change, state);
      for (const list of Object.values(adopted.lists))
        await raiseAbove(change, adopted, list, floor);
    }
    if (missing.length > 0) {
      warnings.push(
        `whatever the ${namesOf(missing)} of ${name} gained after the backup may be valid again: revoke it once more`,
      );
    }

    await sql.updateTable("groups").set({ held: 0 }).where("name", "=", name).execute();
    const owner = state.lists.groupRl?.owner;
    if (owner) await sql.updateTable("lists").set({ held: 0 }).where("owner", "=", owner).execute();
    const details = { floor, given: given.map(({ list }) => list.kind) };
    return conclude(change, state, "group.recover", { details, warnings });
  });
};
