import { type ApiError, type Operation, toUtf8 } from "@anonattest/api";
import type { HonoRequest } from "hono";
import type * as z from "zod";
import type { Tagged, WithCookie } from "../context.js";
import { cookieHeader } from "./cookies.js";

type Headers = Record<string, string>;

const JSON_TYPE = "application/json";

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

/** Long lists are encoded once, and every reader's socket then shares those bytes. */
const encoded = new WeakMap<object, Uint8Array>();

function bodyOf({ output, isTagged }: Operation, value: unknown): BodyInit {
  if (typeof output === "string") return value as BodyInit;
  if (!isTagged) return jsonOf(output, value);
  const bytes = encoded.get(value as object) ?? toUtf8(jsonOf(output, value));
  encoded.set(value as object, bytes);
  return bytes as BodyInit;
}

function respond(operation: Operation, value: unknown, common: Headers): Response {
  const { output, status = 200 } = operation;
  const headers = { ...common, "content-type": typeof output === "string" ? output : JSON_TYPE };
  return new Response(bodyOf(operation, value), { status, headers });
}

/** A proxy that compresses a reply makes its tag weak. */
export function hasTag(ifNoneMatch: string | null | undefined, etag: string): boolean {
  const tags = ifNoneMatch?.split(",") ?? [];
  return tags.some((tag) => ["*", etag, `W/${etag}`].includes(tag.trim()));
}

export function successResponse(
  operation: Operation,
  request: HonoRequest,
  result: unknown,
  common: Headers,
): Response {
  if (operation.setsCookie) {
    const { cookie, value } = result as WithCookie<unknown>;
    return respond(operation, value, { ...common, "set-cookie": cookieHeader(request, cookie) });
  }
  if (!operation.isTagged) return respond(operation, result, common);
  const { tag, value } = result as Tagged<unknown>;
  // A cache may keep it, but must ask each time: a revocation cannot wait.
  const headers = { ...common, etag: `"${tag}"`, "cache-control": "no-cache" };
  if (hasTag(request.header("if-none-match"), headers.etag))
    return new Response(null, { status: 304, headers });
  return respond(operation, value, headers);
}
