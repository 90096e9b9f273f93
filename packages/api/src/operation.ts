import type * as z from "zod";

/** "read" admits read-only and admin tokens. */
export type Access = "public" | "read" | "admin";

/**
 * One route. Its input is a single object: the fields that `path` names go there, and the others
 * are the body of a POST or else the query.
 */
export interface Operation {
  readonly method: "GET" | "POST" | "DELETE";
  readonly path: string;
  readonly access: Access;
  readonly summary: string;
  readonly input: z.ZodObject;
  /** A schema for JSON, or the media type of anything else. */
  readonly output: z.ZodType | string;
  /** Of success. The default is 200. */
  readonly status?: 200 | 201;
  /** Its body may reach `API_LIMITS.largeBody`. */
  readonly isLarge?: true;
  /** Its reply has an ETag, and `If-None-Match` can make it a 304. */
  readonly isTagged?: true;
  /** Its reply sets or clears the session's cookie. */
  readonly setsCookie?: true;
}

export type Operations = Record<string, Operation>;

export const PATH_FIELD = /\{(\w+)\}/g;

export function pathFieldsOf({ path }: Operation): string[] {
  return Array.from(path.matchAll(PATH_FIELD), ([, name]) => name as string);
}
