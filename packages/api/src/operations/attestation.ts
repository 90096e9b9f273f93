import * as z from "zod";
import { API_LIMITS } from "../basics/limits.js";
import { bytes, groupName, integer, line, pageOf, paging, text, time } from "../fields.js";
import { CHALLENGE_MESSAGE_BYTES } from "../messages.js";
import type { Operations } from "../operation.js";
import { ListVersions, named } from "./groups.js";

export const VerdictStatus = z.enum([
  "valid",
  "invalid",
  "revoked-group",
  "revoked-key",
  "revoked-signature",
  "revoked-pseudonym",
  "list-mismatch",
  "untrusted",
  "malformed",
]);
export type VerdictStatus = z.output<typeof VerdictStatus>;

export const Challenge = z
  .object({
    id: text("To send back as `challenge`"),
    message: bytes(
      `${CHALLENGE_MESSAGE_BYTES} bytes. EPID signs them followed by the payload. DAA takes them as the envelope's nonce`,
    ),
    sigRl: bytes("EPID: the signed list to sign against").optional(),
    basename: bytes("The basename to sign under, if the device accepts it").optional(),
    expiresAt: time("The attestation must come before this"),
  })
  .meta({ id: "Challenge" });
export type Challenge = z.output<typeof Challenge>;

const outcome = {
  id: text("Names the attestation in the log, and is its token's `jti`"),
  status: VerdictStatus.describe("Accept only `valid`"),
  reason: text("Finer than the status, and stable"),
};

export const Attestation = z
  .object({
    ...outcome,
    explanation: text("For people"),
    hint: text("For people").optional(),
    authenticated: z.boolean().describe("Whether the group and its lists have a CA's signature"),
    checkedLists: ListVersions,
    pseudonym: text("In hex, under a basename").optional(),
    sigRlVersions: z.object({ signer: z.int(), verifier: z.int() }).optional(),
    entry: integer("The index of the list entry that revoked the signature").optional(),
    token: text("Only if valid: a JWT for the relying party").optional(),
  })
  .meta({ id: "Attestation" });
export type Attestation = z.output<typeof Attestation>;

export const LoggedAttestation = z
  .object({
    ...outcome,
    group: groupName,
    at: time("When it was verified"),
    expiresAt: time("When it is forgotten"),
    audience: z.string().optional(),
    subject: text("Under a basename: its token's `sub`").optional(),
  })
  .meta({ id: "LoggedAttestation" });
export type LoggedAttestation = z.output<typeof LoggedAttestation>;

export const CountPeriod = z.enum(["hour", "day", "week", "month"]);
export type CountPeriod = z.output<typeof CountPeriod>;

export const AttestationCounts = z
  .object({
    bucketSeconds: integer("The length of each bucket"),
    buckets: z
      .array(
        z.object({
          at: time("When it begins"),
          counts: z.partialRecord(VerdictStatus, z.int()).describe("A status with none is absent"),
        }),
      )
      .describe("The oldest first, with the empty ones. The last holds the present"),
  })
  .meta({ id: "AttestationCounts" });
export type AttestationCounts = z.output<typeof AttestationCounts>;

export const ATTESTATION_OPERATIONS = {
  createChallenge: {
    method: "POST",
    path: "/v1/groups/{name}/challenges",
    access: "public",
    summary: "Get a single-use challenge",
    input: named.extend({
      audience: line("The relying party. It becomes the token's `aud`").optional(),
      nonce: line("Any text of the caller's. It becomes the token's `nonce`").optional(),
    }),
    output: Challenge,
    status: 201,
  },
  attest: {
    method: "POST",
    path: "/v1/groups/{name}/attestations",
    access: "public",
    summary: "Answer a challenge. Any verdict is a 200, and spends the challenge",
    input: named.extend({
      challenge: line("The challenge's id"),
      signature: bytes("On the challenge's message and the payload"),
      payload: bytes("What the device reports", API_LIMITS.payload).optional(),
    }),
    output: Attestation,
  },
  listAttestations: {
    method: "GET",
    path: "/v1/attestations",
    access: "read",
    summary: "List the attestations that are still kept, the newest first",
    input: z.strictObject({
      name: groupName.optional(),
      status: VerdictStatus.optional(),
      subject: line("A token's `sub`").optional(),
      ...paging,
    }),
    output: pageOf(LoggedAttestation),
  },
  countAttestations: {
    method: "GET",
    path: "/v1/attestation-counts",
    access: "read",
    summary: "Count every verdict over time, whether or not its attestation is kept",
    input: z.strictObject({
      name: groupName.optional(),
      period: CountPeriod.describe("How far back to go"),
    }),
    output: AttestationCounts,
  },
  getAttestation: {
    method: "GET",
    path: "/v1/attestations/{id}",
    access: "read",
    summary: "Show a kept attestation, with its evidence if a member signed it",
    input: z.strictObject({ id: line("The attestation's id") }),
    output: LoggedAttestation.extend({
      signature: bytes("Without its SigRL proofs: on bls12-381 they are zeros").optional(),
      message: bytes("The challenge's").optional(),
      payload: bytes(`Absent if it had more than ${API_LIMITS.keptPayload} bytes`).optional(),
    }),
  },
  getJwks: {
    method: "GET",
    path: "/.well-known/jwks.json",
    access: "public",
    summary: "The keys that sign attestation tokens",
    input: z.object({}),
    output: z.object({ keys: z.array(z.record(z.string(), z.string())) }),
    isTagged: true,
  },
  rotateJwtKey: {
    method: "POST",
    path: "/v1/jwt-keys",
    access: "admin",
    summary: "Sign tokens with a new key. The old one stays published until its tokens expire",
    input: z.strictObject({}),
    output: z.object({ kid: text("The new key's id") }),
    status: 201,
  },
} as const satisfies Operations;
