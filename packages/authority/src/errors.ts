/** Refusals that several operations share. */

import { ApiError } from "@anonattest/api";
import { AnonattestError, type Verdict } from "@anonattest/sdk/epid";

/** The API's name for an input, where the SDK has another. */
const FIELD_OF_INPUT: Record<string, string> = { group: "publicKey", response: "request" };

export const overloaded = (detail: string, retryAfter = 1) =>
  new ApiError("overloaded", detail, "try again shortly", { retryAfter });

export const badRequest = (input: string, detail: string, hint: string) =>
  new ApiError("bad-request", detail, hint, { input });

export function rejected(
  input: string | undefined,
  { status, reason, explanation, hint }: Pick<Verdict, "explanation" | "hint"> & ApiVerdict,
): ApiError {
  return new ApiError("rejected", explanation, hint ?? "", { input, verdict: { status, reason } });
}

type ApiVerdict = NonNullable<ApiError["verdict"]>;

/** What the caller is told of any error. An unexpected one is kept only as the cause. */
export function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (!(error instanceof AnonattestError)) {
    const hint = "this is a fault in anonattest: please report it, with the server's log";
    return new ApiError("internal", "the authority failed", hint, { cause: error });
  }
  const { code: status, reason, explanation, hint, input } = error;
  if (["queue-full", "pool-closed", "worker-failed", "memory"].includes(reason)) {
    return overloaded(explanation);
  }
  const field = input && (FIELD_OF_INPUT[input] ?? input);
  return rejected(field, { status, reason, explanation, hint });
}

/** A driver's words may name the database's host, its user or a path. They are for operators. */
export function withoutInternals(error: ApiError): ApiError {
  const { code, cause, retryAfter } = error;
  if (cause === undefined || code !== "store-unavailable") return error;
  const hint = "try again shortly; the server's log has the cause";
  return new ApiError(code, "the authority cannot reach its store", hint, { retryAfter });
}
