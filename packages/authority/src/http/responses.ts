import type { ApiError, Operation } from "@anonattest/api";
import type { HonoRequest } from "hono";
import type * as z from "zod";
import type { Tagged } from "../context.js";

type Headers = Record<string, string>;

/** Public routes take no credentials, so any page may call them. No other route says so. */
export function headersFor({ access }: Pick<Operation, "access">): Headers {
  const headers: Headers = { "cache-control": "no-store", "x-content-type-options": "nosniff" };
  if (access !== "public") return headers;
  headers["access-control-allow-origin"] = "*";
  headers["access-control-expose-headers"] = "etag, retry-after";
  return headers;
}

export function problemResponse(error: ApiError, common: Headers): Response {
  const headers: Headers = { ...common, "content-type": "application/problem+json" };
  const retryAfter = error.retryAfter ?? (error.status === 503 ? 5 : undefined);
  if (retryAfter !== undefined) headers["retry-after"] = String(retryAfter);
  if (error.status === 401) headers["www-authenticate"] = "Bearer";
  return new Response(JSON.stringify(error.toProblem()), { status: error.status, headers });
}

/** Encoding also drops every field that the schema does not name. */
const jsonOf = (schema: z.ZodType, value: unknown) => JSON.stringify(schema.encode(value));

/** A long list is encoded once for all who fetch that version. */
const encoded = new WeakMap<object, string>();

function respond(operation: Operation, value: unknown, common: Headers): Response {
  const { output, status = 200, isTagged } = operation;
  if (typeof output === "string") {
    const headers = { ...common, "content-type": output };
    return new Response((value as Response).body, { status, headers });
  }
  const body = encoded.get(value as object) ?? jsonOf(output, value);
  if (isTagged) encoded.set(value as object, body);
  return new Response(body, { status, headers: { ...common, "content-type": "application/json" } });
}

/** A proxy that compresses a reply makes its tag weak. */
function hasTag(request: HonoRequest, etag: string): boolean {
  const tags = request.header("if-none-match")?.split(",") ?? [];
  return tags.some((tag) => ["*", etag, `W/${etag}`].includes(tag.trim()));
}

export function successResponse(
  operation: Operation,
  request: HonoRequest,
  result: unknown,
  common: Headers,
): Response {
  if (!operation.isTagged) return respond(operation, result, common);
  const { tag, value } = result as Tagged<unknown>;
  // A cache may keep it, but must ask each time: a revocation cannot wait.
  const headers = { ...common, etag: `"${tag}"`, "cache-control": "no-cache" };
  if (hasTag(request, headers.etag)) return new Response(null, { status: 304, headers });
  return respond(operation, value, headers);
}
