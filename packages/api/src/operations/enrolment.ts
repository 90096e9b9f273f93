import * as z from "zod";
import { API_LIMITS } from "../basics/limits.js";
import {
  bytes,
  count,
  hex,
  integer,
  line,
  pageOf,
  paging,
  text,
  time,
  warnings,
} from "../fields.js";
import { ENROLMENT_TOKEN_BYTES } from "../messages.js";
import type { Operations } from "../operation.js";
import { named } from "./groups.js";

const JOIN_MESSAGE_BYTES = 4096;
const FINGERPRINT_BYTES = 32;
const MOST_KEYS_PER_DEVICE = 1000;

const token = hex("An enrolment token", ENROLMENT_TOKEN_BYTES);
const label = line("A note for operators").optional();
const certificates = z.array(bytes("X.509, in DER or PEM", API_LIMITS.certificate, 1));

export const EnrolmentToken = z
  .object({
    id: text("Names the token, and is no secret"),
    label,
    status: z.enum(["open", "used", "expired", "void"]),
    createdAt: time("When it was made"),
    expiresAt: time("When it stops admitting"),
  })
  .meta({ id: "EnrolmentToken" });
export type EnrolmentToken = z.output<typeof EnrolmentToken>;

export const Endorsement = z
  .object({
    fingerprint: text(
      "The SHA-256, in hex, of the key as its hello holds it, or of the root's DER",
    ),
    kind: z.enum(["key", "root"]).describe("One endorsement key, or a maker's root certificate"),
    label,
    maxKeys: integer("How many signing keys each endorsement key may have certified"),
    createdAt: time("When it was allowed"),
  })
  .meta({ id: "Endorsement" });
export type Endorsement = z.output<typeof Endorsement>;

export const ENROLMENT_OPERATIONS = {
  createTokens: {
    method: "POST",
    path: "/v1/groups/{name}/tokens",
    access: "admin",
    summary: "Make enrolment tokens. Each admits one device, and is shown only now",
    input: named.extend({
      count: count("The default is 1", 1, API_LIMITS.tokensPerRequest).optional(),
      lifetimeSeconds: count("The default is a day", 1, API_LIMITS.lifetimeSeconds).optional(),
      label,
    }),
    output: z.object({ tokens: z.array(EnrolmentToken.extend({ token })) }),
    status: 201,
  },
  listTokens: {
    method: "GET",
    path: "/v1/groups/{name}/tokens",
    access: "read",
    summary: "List a group's enrolment tokens, the newest first",
    input: named.extend(paging),
    output: pageOf(EnrolmentToken),
  },
  voidToken: {
    method: "DELETE",
    path: "/v1/groups/{name}/tokens/{id}",
    access: "admin",
    summary: "Void an enrolment token that has not been used",
    input: named.extend({ id: line("The token's id") }),
    output: EnrolmentToken,
  },
  allowEndorsements: {
    method: "POST",
    path: "/v1/groups/{name}/endorsements",
    access: "admin",
    summary: "DAA: let endorsement keys join without a token. A repeat sets the label and the cap",
    input: named.extend({
      fingerprints: z
        .array(hex("Of an endorsement key", FINGERPRINT_BYTES))
        .max(API_LIMITS.endorsementsPerRequest)
        .optional(),
      roots: certificates.describe("Any key that one of these certifies may join").optional(),
      maxKeys: count("The default is 1", 1, MOST_KEYS_PER_DEVICE).optional(),
      label,
    }),
    output: z.object({ endorsements: z.array(Endorsement) }),
  },
  listEndorsements: {
    method: "GET",
    path: "/v1/groups/{name}/endorsements",
    access: "read",
    summary: "DAA: list the allowed endorsement keys and roots",
    input: named.extend(paging),
    output: pageOf(Endorsement),
  },
  removeEndorsement: {
    method: "DELETE",
    path: "/v1/groups/{name}/endorsements/{fingerprint}",
    access: "admin",
    summary: "DAA: stop admitting a key or a root. Devices that have joined stay members",
    input: named.extend({ fingerprint: hex("Of the key or the root", FINGERPRINT_BYTES) }),
    output: Endorsement,
  },
  issueKeys: {
    method: "POST",
    path: "/v1/groups/{name}/keys",
    access: "admin",
    summary: "Make member keys with no join. The issuer sees them, though it keeps no copy",
    input: named.extend({
      count: count("How many", 1, API_LIMITS.keysPerRequest),
      split: z.boolean().describe("EPID on fp256bn only: the kind that a TPM can hold").optional(),
      compressed: z.boolean().describe("EPID on fp256bn only: 80 bytes").optional(),
    }),
    output: z.object({ keys: z.array(bytes("A member key file: secret")), warnings }),
    status: 201,
  },
  beginJoin: {
    method: "POST",
    path: "/v1/groups/{name}/joins",
    access: "public",
    summary: "DAA: begin a secure signer's join, by a token or by its endorsement key",
    input: named.extend({
      hello: bytes("The signer's first message", JOIN_MESSAGE_BYTES),
      token: token.optional(),
      certificates: certificates
        .max(API_LIMITS.certificatesPerChain)
        .describe("That of the endorsement key, and then any intermediates")
        .optional(),
    }),
    output: z.object({
      challenge: bytes("Only the signer can open it"),
      expiresAt: time("The response must come before this"),
    }),
    status: 201,
  },
  enrol: {
    method: "POST",
    path: "/v1/groups/{name}/enrolments",
    access: "public",
    summary: "Get a credential. The same token and request get the same reply again",
    input: named.extend({
      request: bytes(
        "A join request with the token as its nonce, or a DAA signer's response to its challenge",
        JOIN_MESSAGE_BYTES,
      ),
      token: token.describe("Required, unless the join began without one").optional(),
    }),
    output: z.object({ credential: bytes("The issuer's answer") }),
    status: 201,
  },
} as const satisfies Operations;
