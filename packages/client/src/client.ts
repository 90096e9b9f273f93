/** The typed client: one method for each operation of the API. */

import {
  ApiError,
  type Input,
  OPERATIONS,
  type Operation,
  type OperationName,
  type Output,
  PATH_FIELD,
  type Page,
  pathFieldsOf,
  toJson,
} from "@anonattest/api";
import { badReply, errorOf, readJson } from "./replies.js";
import { withDeadline } from "./waiting.js";

export interface ClientOptions {
  /** Such as "https://attest.example". It may have a path. */
  url: string | URL;
  /** A bearer token. It is sent only to the routes that need one. */
  token?: string | undefined;
  /** In place of the global one. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface CallOptions<Reply = unknown> {
  signal?: AbortSignal | undefined;
  /** Without the whole reply by then, the error is `unreachable`. */
  timeoutSeconds?: number | undefined;
  /** A longer JSON reply is a `bad-reply`, and is not read to its end. */
  maxReplyBytes?: number | undefined;
  /** An earlier JSON reply of this route. While its ETag holds, that same object is the result. */
  known?: Reply | undefined;
}

type Method<Name extends OperationName> =
  Record<string, never> extends Input<Name>
    ? (input?: Input<Name>, options?: CallOptions<Output<Name>>) => Promise<Output<Name>>
    : (input: Input<Name>, options?: CallOptions<Output<Name>>) => Promise<Output<Name>>;

export type Client = { readonly [Name in OperationName]: Method<Name> };

const NOT_MODIFIED = 304;

function requestOf(operation: Operation, input: Record<string, unknown>) {
  const path = operation.path.replace(PATH_FIELD, (_, name) => {
    const value = input[name];
    // A URL would resolve dots, and so name another route.
    if (typeof value === "string" && !/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
    throw new ApiError("bad-request", `${name} is missing or is no name`, `give ${name}`);
  });
  const inPath = pathFieldsOf(operation);
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !inPath.includes(name),
  );
  if (operation.method === "POST") return { path, body: toJson(Object.fromEntries(rest)) };
  const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
  return { path: rest.length > 0 ? `${path}?${query}` : path };
}

async function outputOf({ output }: Operation, response: Response, maxBytes: number | undefined) {
  if (!response.ok) throw await errorOf(response);
  if (typeof output === "string") return response;
  const { success, data, error } = output.safeParse(await readJson(response, maxBytes));
  if (!success) throw badReply("is not what the API describes", error);
  return data as object;
}

/**
 * Each method takes the fields of its route's path, query and body as one object, with bytes in
 * place of base64. It rejects with an `ApiError`.
 *
 * @example
 * const client = createClient({ url: "http://127.0.0.1:8080", token });
 * const { version } = await client.revokeKey({ name: "sensors", key, reason: "leaked" });
 */
export function createClient(options: ClientOptions): Client {
  const { origin, pathname } = new URL(options.url);
  const base = origin + pathname.replace(/\/+$/, "");
  const tags = new WeakMap<object, string>();

  async function call(operation: Operation, input = {}, callOptions: CallOptions<object> = {}) {
    const { signal, timeoutSeconds, maxReplyBytes, known } = callOptions;
    const { method, access } = operation;
    const { path, body = null } = requestOf(operation, input);
    const headers: Record<string, string> = {};
    const knownTag = known && tags.get(known);
    if (body) headers["content-type"] = "application/json";
    if (knownTag) headers["if-none-match"] = knownTag;
    if (options.token && access !== "public") headers.authorization = `Bearer ${options.token}`;
    try {
      return await withDeadline(timeoutSeconds, signal, async (signal) => {
        // A redirect could carry a token or a signature somewhere else.
        const init = { method, headers, body, signal: signal ?? null, redirect: "manual" as const };
        const response = await (options.fetch ?? fetch)(base + path, init);
        if (knownTag && response.status === NOT_MODIFIED) return known;
        const output = await outputOf(operation, response, maxReplyBytes);
        const tag = response.headers.get("etag");
        if (tag && output !== response) tags.set(output, tag);
        return output;
      });
    } catch (error) {
      if (error instanceof ApiError || signal?.aborted) throw error;
      const { message, code } = Object((error as Error).cause ?? error);
      const hint = "check the URL, and that anonattest serve is running";
      const detail = `no reply from ${origin}: ${message || code}`;
      throw new ApiError("unreachable", detail, hint, { cause: error });
    }
  }

  const methods = Object.entries<Operation>(OPERATIONS).map(([name, operation]) => [
    name,
    call.bind(undefined, operation),
  ]);
  return Object.fromEntries(methods);
}

/**
 * Every item of a listing, a page at a time.
 *
 * @example
 * for await (const group of everyItem(client.listGroups, {})) console.log(group.name);
 */
export async function* everyItem<Query extends { cursor?: string | undefined } | undefined, Item>(
  list: (query: Query) => Promise<Page<Item>>,
  query: NoInfer<Query> & object,
): AsyncGenerator<Item> {
  let { cursor } = query;
  do {
    const page = await list({ ...query, cursor });
    yield* page.items;
    cursor = page.next;
  } while (cursor !== undefined);
}
