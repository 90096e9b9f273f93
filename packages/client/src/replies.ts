/** Reading what a server sends, which may be anything. */

import { ApiError, Problem, type ProblemCode, readUpTo } from "@anonattest/api";

const MAX_PROBLEM_BYTES = 64 * 1024;

export function badReply(what: string, cause?: unknown): ApiError {
  const hint = "check that the URL is that of anonattest serve, and any proxy before it";
  return new ApiError("bad-reply", `the server's reply ${what}`, hint, { cause });
}

async function readText(response: Response, maxBytes: number | undefined): Promise<string> {
  if (maxBytes === undefined) return response.text();
  const text = await readUpTo(response.body, maxBytes);
  if (text !== undefined) return text;
  response.body?.cancel().catch(() => {});
  const cause = `the server's reply is longer than the limit of ${maxBytes} bytes`;
  throw new ApiError("bad-reply", cause, "if the group's lists are that long, raise their limit");
}

/** Undefined if the body is not JSON. */
export async function readJson(response: Response, maxBytes?: number): Promise<unknown> {
  const text = await readText(response, maxBytes);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function errorOf(response: Response): Promise<ApiError> {
  const { status, headers } = response;
  const body = await readJson(response, MAX_PROBLEM_BYTES).catch(() => undefined);
  const problem = Problem.safeParse(body);
  if (!problem.success) return badReply(`has the status ${status}, and is not the authority's`);
  const { code, detail, hint, input, verdict } = problem.data;
  const retryAfter = Number(headers.get("retry-after")) || undefined;
  return new ApiError(code as ProblemCode, detail, hint, { status, input, verdict, retryAfter });
}
