import * as z from "zod";
import { API_LIMITS } from "../basics/limits.js";
import { CURVES, type Curve, FILE_NAMES, HASHES, LIST_KINDS } from "../basics/names.js";
import {
  bytes,
  groupName,
  integer,
  pageOf,
  paging,
  reason,
  text,
  time,
  warnings,
} from "../fields.js";
import type { Operations } from "../operation.js";

export const SchemeName = z.enum(["epid", "daa"]);
export type SchemeName = z.output<typeof SchemeName>;
export const ListKind = z.enum(LIST_KINDS);
export type ListKind = z.output<typeof ListKind>;

/** A field for each kind of list, of which a group has only some. */
function perList<Field extends z.ZodType>(fieldOf: (description: string) => Field) {
  return {
    privRl: fieldOf("Revoked keys").optional(),
    sigRl: fieldOf("Revoked signatures: EPID only").optional(),
    groupRl: fieldOf("The CA's revoked groups on this curve: EPID only").optional(),
    verifierRl: fieldOf("Revoked pseudonyms: only under a basename").optional(),
  };
}

export const listFiles = perList(bytes);
export const ListVersions = z.object(perList(integer)).meta({ id: "ListVersions" });

const basename = bytes("Members attest under it, and so have pseudonyms", API_LIMITS.basename, 1);

const ListSummary = z
  .object({
    version: integer("It rises with each change"),
    count: integer("Its entries"),
    publishedAt: time("When this version was published"),
  })
  .meta({ id: "ListSummary" });

const identity = {
  name: groupName,
  id: text("The group's id, in hex"),
  scheme: SchemeName,
  // Any text passes, so that this client can still list the groups of a later server.
  curve: text(CURVES.join(" or ")) as z.ZodType<Curve, Curve>,
  basename: basename.optional(),
  status: z
    .enum(["active", "revoked", "disabled", "held"])
    .describe("`revoked`: on the GroupRL. `held`: restored from a backup, and not yet recovered"),
  successor: text("The name of the group that is to replace it").optional(),
};

export const Group = z
  .object({
    ...identity,
    hash: text("That of its signatures"),
    imported: z.boolean().describe("Its issuer is elsewhere, so it only verifies"),
    caFingerprint: text("The SHA-256 of cacert.bin, in hex").optional(),
    createdAt: time("When it was created or imported"),
    members: integer("How many keys were certified here, revoked ones included"),
    lists: z.object(perList(() => ListSummary)),
    warnings,
  })
  .meta({ id: "Group" });
export type Group = z.output<typeof Group>;

export const GroupKey = z
  .object({
    ...identity,
    publicKey: bytes("pubkey.bin"),
    ca: bytes("cacert.bin. Only an imported group may lack it").optional(),
    versions: ListVersions,
  })
  .meta({ id: "GroupKey" });
export type GroupKey = z.output<typeof GroupKey>;

export const Snapshot = GroupKey.extend(listFiles).meta({ id: "Snapshot" });
export type Snapshot = z.output<typeof Snapshot>;

export const named = z.strictObject({ name: groupName });

export const GROUP_OPERATIONS = {
  listGroups: {
    method: "GET",
    path: "/v1/groups",
    access: "read",
    summary: "List the groups, by name",
    input: z.strictObject(paging),
    output: pageOf(Group),
  },
  createGroup: {
    method: "POST",
    path: "/v1/groups",
    access: "admin",
    summary: "Create a group, with empty lists",
    input: named.extend({
      scheme: SchemeName.describe("The default is epid").optional(),
      curve: z.enum(CURVES).describe("The default is fp256bn").optional(),
      hash: z.enum(HASHES).describe("EPID on fp256bn only. The default is sha256").optional(),
      basename: basename.optional(),
    }),
    output: Group,
    status: 201,
  },
  importGroup: {
    method: "POST",
    path: "/v1/imports",
    access: "admin",
    summary: "Import an outside group, to verify only",
    input: named.extend({
      publicKey: bytes("The group's key, which shows the scheme and the curve"),
      ca: bytes("Without it, the group and its lists are not authenticated").optional(),
      basename: basename.optional(),
      ...listFiles,
    }),
    output: Group,
    status: 201,
    isLarge: true,
  },
  getGroup: {
    method: "GET",
    path: "/v1/groups/{name}",
    access: "read",
    summary: "Show a group",
    input: named,
    output: Group,
  },
  removeGroup: {
    method: "DELETE",
    path: "/v1/groups/{name}",
    access: "admin",
    summary: "Forget an imported group, with its lists and its attestations",
    input: named,
    output: Group,
  },
  createSuccessor: {
    method: "POST",
    path: "/v1/groups/{name}/successor",
    access: "admin",
    summary: "Create a group like this one, with a new key, empty lists and no members",
    input: named.extend({
      successor: groupName.describe("Its name. The default ends in the next number").optional(),
    }),
    output: Group,
    status: 201,
  },
  disableGroup: {
    method: "POST",
    path: "/v1/groups/{name}/disable",
    access: "admin",
    summary: "Stop enrolling and attesting in a group. No list changes",
    input: named.extend({ reason }),
    output: Group,
  },
  enableGroup: {
    method: "POST",
    path: "/v1/groups/{name}/enable",
    access: "admin",
    summary: "Enrol and attest in a disabled group again",
    input: named.extend({ reason }),
    output: Group,
  },
  getGroupKey: {
    method: "GET",
    path: "/v1/groups/{name}/key",
    access: "public",
    summary: "A group's key, its CA and the versions of its lists",
    input: named,
    output: GroupKey,
    isTagged: true,
  },
  getSnapshot: {
    method: "GET",
    path: "/v1/groups/{name}/lists",
    access: "public",
    summary: "The same with all its lists, as they stood at one moment",
    input: named,
    output: Snapshot,
    isTagged: true,
  },
  getFile: {
    method: "GET",
    path: "/v1/groups/{name}/files/{file}",
    access: "public",
    summary: "One file of a group",
    input: named.extend({ file: text(Object.values(FILE_NAMES).join(", ")) }),
    output: "application/octet-stream",
    isTagged: true,
  },
} as const satisfies Operations;
