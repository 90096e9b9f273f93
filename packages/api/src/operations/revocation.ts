import * as z from "zod";
import { API_LIMITS } from "../basics/limits.js";
import {
  bytes,
  count,
  groupName,
  hex,
  integer,
  line,
  pageOf,
  paging,
  reason,
  text,
  time,
  warnings,
} from "../fields.js";
import type { Operations } from "../operation.js";
import { Group, ListKind, listFiles, named } from "./groups.js";

export const ENTRY_ID_BYTES = 16;

export const ListChange = z
  .object({
    group: groupName,
    list: ListKind,
    changed: z.boolean().describe("False for a repeat, which publishes nothing"),
    version: integer("The list's version now"),
    count: integer("Its entries now"),
    entries: z.array(z.string()).describe("The ids of the entries that the request was about"),
    warnings,
  })
  .meta({ id: "ListChange" });
export type ListChange = z.output<typeof ListChange>;

export const ListEntry = z
  .object({
    id: text("The first 16 bytes of the entry's SHA-256, in hex"),
    index: integer("Its place in the list, as in a verdict's `entry`"),
    entry: text("Its bytes, in hex"),
    reason: text("Absent if the entry came in a list from elsewhere").optional(),
    revokedAt: time("When it was added here").optional(),
    version: integer("The version that added it here").optional(),
  })
  .meta({ id: "ListEntry" });
export type ListEntry = z.output<typeof ListEntry>;

const revocation = named.extend({ reason });

const signedEvidence = {
  signature: bytes("It is verified first, whatever SigRL it was made against").optional(),
  message: bytes("What it signs").optional(),
  attestation: line("In place of those: the id of a kept attestation, its JWT's `jti`").optional(),
};

const pseudonym = z
  .string()
  .regex(
    /^(([0-9a-fA-F]{2}){48}|([0-9a-fA-F]{2}){64,65})$/,
    "is not a pseudonym: 128 hex digits, 130 for DAA, or 96 on bls12-381",
  )
  .describe("In hex, as a verdict gives it");

const change = { method: "POST", access: "admin", output: ListChange } as const;

export const REVOCATION_OPERATIONS = {
  revokeKey: {
    ...change,
    path: "/v1/groups/{name}/revocations/key",
    summary: "Revoke a leaked key. This publishes the key, and cannot be undone",
    input: revocation.extend({
      key: bytes("A member key file"),
      credential: bytes("DAA: goes with a bare 32-byte key").optional(),
    }),
  },
  revokeSignature: {
    ...change,
    path: "/v1/groups/{name}/revocations/signature",
    summary: "EPID: revoke whoever made a signature",
    input: revocation.extend(signedEvidence),
    isLarge: true,
  },
  revokePseudonym: {
    ...change,
    path: "/v1/groups/{name}/revocations/pseudonym",
    summary: "Revoke a pseudonym under the group's basename",
    input: revocation.extend({
      ...signedEvidence,
      nonce: bytes("DAA: the nonce of the signature's envelope").optional(),
      raw: z.boolean().describe("DAA: the signature has no envelope").optional(),
      pseudonym: pseudonym.describe("In place of evidence: the pseudonym, in hex").optional(),
    }),
    isLarge: true,
  },
  revokeGroup: {
    ...change,
    path: "/v1/groups/{name}/revocations/group",
    summary: "EPID: put the group on its CA's GroupRL for its curve",
    input: revocation,
  },
  applyRevocationRequest: {
    ...change,
    path: "/v1/revocation-requests",
    summary: "Carry out a request file of Intel's revokekey, revokesig or revokegrp: all, or none",
    input: z.strictObject({
      request: bytes("The file, whose records name their groups"),
      name: groupName.describe("If given, every record must be about this group").optional(),
      list: ListKind.describe("If given, the request must be for this list").optional(),
      reason,
    }),
    output: z.object({ changes: z.array(ListChange) }),
    isLarge: true,
  },
  lift: {
    ...change,
    path: "/v1/groups/{name}/lists/{list}/lift",
    summary: "Take an entry off a list other than the PrivRL. This can single out a signer",
    input: revocation.extend({
      list: ListKind,
      entry: hex("The entry's id. A GroupRL needs none", ENTRY_ID_BYTES).optional(),
      signature: bytes("In place of the id: the signature that was revoked").optional(),
      pseudonym: pseudonym.optional(),
    }),
    isLarge: true,
  },
  pruneSigRl: {
    ...change,
    path: "/v1/groups/{name}/prune",
    summary: "EPID: remove the SigRL entries whose key is on the PrivRL",
    input: named,
  },
  listEntries: {
    method: "GET",
    path: "/v1/groups/{name}/lists/{list}/entries",
    access: "read",
    summary: "List the entries of a list, in order",
    input: named.extend({
      list: ListKind,
      search: line("Only those whose id, hex or reason holds this, in any case").optional(),
      order: z
        .enum(["oldest", "newest"])
        .describe("Which come first: by default the oldest")
        .optional(),
      offset: z.coerce
        .number<number>()
        .pipe(count("In place of `cursor`: how many matches to skip", 0, Number.MAX_SAFE_INTEGER))
        .optional(),
      ...paging,
    }),
    output: pageOf(ListEntry).extend({
      total: integer("How many match, on all pages. Earlier releases leave it out").default(-1),
    }),
  },
  updateLists: {
    ...change,
    path: "/v1/groups/{name}/lists",
    summary: "Give an imported group newer lists from its issuer: all, or none",
    input: named.extend(listFiles),
    output: Group,
    isLarge: true,
  },
  recoverGroup: {
    ...change,
    path: "/v1/groups/{name}/recovery",
    summary: "After a restore: give each list of a group its latest file, or a version floor",
    input: named.extend({
      ...listFiles,
      floor: count(
        "No lower than any version ever published. Every list goes on above it",
        0,
        API_LIMITS.versionFloor,
      ).optional(),
    }),
    output: Group,
    isLarge: true,
  },
} as const satisfies Operations;
