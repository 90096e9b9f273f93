/** From a request to its operation's input. */

import { ApiError, type Operation, readUpTo } from "@anonattest/api";
import type { HonoRequest } from "hono";
import type * as z from "zod";

const SEE_DOCUMENT = "/openapi.json describes each field";
const LONGEST_QUOTE = 80;

function tooLarge(limit: number): ApiError {
  const detail = `the request's body has more than ${limit} bytes`;
  return new ApiError(
    "body-too-large",
    detail,
    "check that it holds the right files; longer lists need a command on the store itself",
  );
}

/** A body that states its size is refused unread. Any other is read only up to the limit. */
async function readBody(request: HonoRequest, limit: number): Promise<string> {
  const stated = request.header("content-length");
  if (stated !== undefined && request.header("transfer-encoding") === undefined) {
    if (Number(stated) <= limit) return request.text();
    throw tooLarge(limit);
  }
  // Firefox has no stream for a request's body. A tab's requests are in memory already.
  const { body = (await request.blob()).stream() } = request.raw as Partial<Request>;
  const text = await readUpTo(body, limit);
  if (text !== undefined) return text;
  throw tooLarge(limit);
}

/** Whatever its Content-Type, since curl -d sends another. No body is an empty object. */
function parseBody(text: string): object {
  let body: unknown;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch {
    // The parser's own message would quote the body, which may hold a secret.
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  const hint = "send one, in UTF-8, with binary values in base64";
  throw new ApiError("bad-request", "the body is not a JSON object", hint);
}

function explain(issue: z.core.$ZodIssue): ApiError {
  if (issue.code === "unrecognized_keys") {
    const detail = `there is no field ${JSON.stringify(issue.keys[0]?.slice(0, LONGEST_QUOTE))}`;
    return new ApiError("bad-request", detail, SEE_DOCUMENT);
  }
  const detail = `${issue.path.join(".")} ${issue.message}`;
  return new ApiError("bad-request", detail, SEE_DOCUMENT, { input: String(issue.path[0]) });
}

/** For the issues that a schema has no words of its own for. */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_type") return `is not of the type ${issue.expected}`;
  if (issue.code === "invalid_value") return `is not one of ${issue.values.join(", ")}`;
  return issue.code === "too_big" ? `has more than ${issue.maximum} items` : undefined;
};

export function parseInput(schema: z.ZodType, fields: object): unknown {
  const { data, error } = schema.safeParse(fields, { error: wording });
  if (error) throw explain(error.issues[0] as z.core.$ZodIssue);
  return data;
}

/** In a body, null means absent. */
export async function readInput(operation: Operation, request: HonoRequest, limit: number) {
  if (operation.method !== "POST") {
    return parseInput(operation.input, { ...request.query(), ...request.param() });
  }
  const text = await readBody(request, limit).catch((error) => {
    if (error instanceof ApiError) throw error;
    throw new ApiError("bad-request", "the body was cut short", "send it again");
  });
  const fields = Object.entries(parseBody(text)).filter(([, value]) => value !== null);
  return parseInput(operation.input, { ...Object.fromEntries(fields), ...request.param() });
}
