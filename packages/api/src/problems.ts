/** Errors, which travel as application/problem+json (RFC 9457). */

import * as z from "zod";
import { integer, text } from "./fields.js";

/** Each stable code, with its HTTP status. New codes may be added. */
export const PROBLEM_STATUSES = {
  "bad-request": 400,
  unauthenticated: 401,
  forbidden: 403,
  "cross-site": 403,
  "token-unknown": 403,
  "token-expired": 403,
  "endorsement-refused": 403,
  "endorsement-exhausted": 403,
  "group-disabled": 403,
  "group-revoked": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  "group-exists": 409,
  "challenge-spent": 409,
  "token-spent": 409,
  /** The group's scheme, origin or state does not allow the operation. */
  "not-applicable": 409,
  "store-not-empty": 409,
  "challenge-expired": 410,
  "body-too-large": 413,
  /** A key, signature, list or join message did not hold: see `verdict`. */
  rejected: 422,
  "backup-damaged": 422,
  "rate-limited": 429,
  internal: 500,
  overloaded: 503,
  "restore-pending": 503,
  "store-missing": 503,
  "store-unavailable": 503,
  "store-damaged": 503,
  "store-newer": 503,
  "master-key": 503,
  "store-full": 507,
  /** Made by the client, when no reply came. */
  unreachable: 503,
  /** Made by the client, when the reply was not this API's. */
  "bad-reply": 502,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUSES;

export const Problem = z
  .object({
    type: text("urn:anonattest:problem: and the code"),
    title: text("The code, in words"),
    status: integer("The HTTP status"),
    code: text("Stable. New codes may be added"),
    detail: text("What is wrong, for people"),
    hint: text("What to do about it, for people"),
    input: text("The field at fault").optional(),
    verdict: z
      .object({ status: z.string(), reason: z.string() })
      .describe("With the code `rejected`: the SDK's status word and reason")
      .optional(),
  })
  .meta({ id: "Problem" });
export type Problem = z.output<typeof Problem>;

export interface ProblemDetails extends Pick<Problem, "input" | "verdict"> {
  /** In seconds. */
  retryAfter?: number | undefined;
  /** Only for a code that this release does not know. */
  status?: number | undefined;
  cause?: unknown;
}

/** A refusal by the authority, or a failure to reach it. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly code: ProblemCode;
  /** The HTTP status. */
  readonly status: number;
  /** What to do about it, for people. */
  readonly hint: string;
  /** The field at fault. */
  readonly input: string | undefined;
  /** With the code "rejected": the SDK's status word and reason. */
  readonly verdict: Problem["verdict"];
  /** How many seconds to wait before trying again, where that may help. */
  readonly retryAfter: number | undefined;

  constructor(code: ProblemCode, message: string, hint: string, details: ProblemDetails = {}) {
    super(message, details.cause === undefined ? {} : { cause: details.cause });
    this.code = code;
    this.status = details.status ?? PROBLEM_STATUSES[code];
    this.hint = hint;
    this.input = details.input;
    this.verdict = details.verdict;
    this.retryAfter = details.retryAfter;
  }

  toProblem(): Problem {
    const { code, status, message: detail, hint, input, verdict } = this;
    const title = code.replaceAll("-", " ");
    const type = `urn:anonattest:problem:${code}`;
    return { type, title, status, code, detail, hint, input, verdict };
  }
}
