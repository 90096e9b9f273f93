import * as z from "zod";
import { API_LIMITS } from "../basics/limits.js";
import {
  count,
  givenTime,
  groupName,
  integer,
  line,
  pageOf,
  paging,
  text,
  time,
} from "../fields.js";
import type { Operations } from "../operation.js";
import { ListKind } from "./groups.js";

export const Role = z.enum(["admin", "read-only"]);
export type Role = z.output<typeof Role>;

export const AccessToken = z
  .object({
    id: text("Names the token, and is no secret"),
    label: text("Who holds it. The audit log shows this"),
    role: Role,
    status: z.enum(["active", "expired", "void"]),
    createdAt: time("When it was made"),
    expiresAt: time("Absent if it lasts").optional(),
  })
  .meta({ id: "AccessToken" });
export type AccessToken = z.output<typeof AccessToken>;

const Caller = z.object({ name: z.string(), role: Role });

export const Session = z
  .object({
    token: text("Secret. A bearer token that holds only beside this reply's cookie"),
    expiresAt: time("It ends sooner if the token that made it does"),
    caller: Caller,
  })
  .meta({ id: "Session" });
export type Session = z.output<typeof Session>;

export const AuditEntry = z
  .object({
    sequence: integer("It rises by one with each entry"),
    at: time("When it happened"),
    actor: text("A token's label, a local user, or `device`"),
    action: text("Such as `group.create` or `revoke.key`"),
    group: groupName.optional(),
    reason: z.string().optional(),
    details: z
      .record(z.string(), z.unknown())
      .describe("A change of a list has `list`, `version`, `count` and the first `entries`"),
    version: integer("Only when asked for a `list`: the version that it published").optional(),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.output<typeof AuditEntry>;

const nothing = z.object({});

export const ADMINISTRATION_OPERATIONS = {
  getHealth: {
    method: "GET",
    path: "/healthz",
    access: "public",
    summary: "200 if this replica can read its store, and otherwise 503",
    input: nothing,
    output: z.object({ status: z.literal("ok") }),
  },
  getOpenApi: {
    method: "GET",
    path: "/openapi.json",
    access: "public",
    summary: "This document",
    input: nothing,
    output: "application/json",
  },
  getMetrics: {
    method: "GET",
    path: "/metrics",
    access: "read",
    summary: "This replica's metrics, for Prometheus",
    input: nothing,
    output: "text/plain; version=0.0.4",
  },
  getStatus: {
    method: "GET",
    path: "/v1/status",
    access: "read",
    summary: "Describe the authority and the caller",
    input: nothing,
    output: z.object({
      version: text("The release of anonattest"),
      database: z.enum(["sqlite", "postgres"]),
      issuer: text("The `iss` of its tokens"),
      caFingerprint: text("The SHA-256 of its cacert.bin, in hex"),
      groups: integer("How many there are"),
      heldGroups: z.array(groupName).describe("Those that wait for recovery after a restore"),
      caller: Caller,
    }),
  },
  createAccessToken: {
    method: "POST",
    path: "/v1/access-tokens",
    access: "admin",
    summary: "Make a bearer token for this API. It is shown only now",
    input: z.strictObject({
      label: line("Who will hold it"),
      role: Role,
      lifetimeSeconds: count("By default it lasts", 1, API_LIMITS.lifetimeSeconds).optional(),
    }),
    output: AccessToken.extend({ token: text("Secret") }),
    status: 201,
  },
  listAccessTokens: {
    method: "GET",
    path: "/v1/access-tokens",
    access: "read",
    summary: "List the bearer tokens, the newest first",
    input: z.strictObject(paging),
    output: pageOf(AccessToken),
  },
  voidAccessToken: {
    method: "DELETE",
    path: "/v1/access-tokens/{id}",
    access: "admin",
    summary: "Void a bearer token",
    input: z.strictObject({ id: line("The token's id") }),
    output: AccessToken,
  },
  createSession: {
    method: "POST",
    path: "/v1/sessions",
    access: "read",
    summary: "Sign a browser in, with the name and role of an ordinary bearer token",
    input: z.strictObject({}),
    output: Session,
    status: 201,
    setsCookie: true,
  },
  endSession: {
    method: "DELETE",
    path: "/v1/session",
    access: "read",
    summary: "End the caller's session, and clear its cookie",
    input: z.strictObject({}),
    output: nothing,
    setsCookie: true,
  },
  listAudit: {
    method: "GET",
    path: "/v1/audit",
    access: "read",
    summary: "List the audit log, the newest first",
    input: z.strictObject({
      name: groupName.optional(),
      action: line("An action, or its first part, such as `revoke`").optional(),
      actor: line("Exactly as an entry shows it", 2 * API_LIMITS.label).optional(),
      search: line(
        "Only those whose actor, action, group or reason holds this, in any case",
      ).optional(),
      since: givenTime("Only those from this time on").optional(),
      until: givenTime("Only those before this time").optional(),
      list: ListKind.describe(
        "Only those that published such a list. With `name`, that list's history, through whichever group",
      ).optional(),
      ...paging,
    }),
    output: pageOf(AuditEntry),
  },
  getBackup: {
    method: "GET",
    path: "/v1/backup",
    access: "admin",
    summary: "The whole store as it stood at one moment. Its keys stay under the master key",
    input: nothing,
    output: "application/x-ndjson",
  },
} as const satisfies Operations;
