/** HTTP requests as plain data, which can cross to and from a worker. */

import { ApiError } from "@anonattest/api";
import { type Client, createClient } from "@anonattest/client";
import { factsOf } from "../lib/problem.js";

export interface PlainRequest {
  /** With its query, and with no leading slash. */
  path: string;
  method: string;
  headers: Record<string, string>;
  body: string | null;
}

export interface PlainResponse {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer;
}

/** Takes a request to the authority, wherever that is, as whoever is signed in. */
export type Relay = (request: PlainRequest, signal?: AbortSignal) => Promise<PlainResponse>;

/** It only gives the client a URL. Nothing is sent to it. */
export const RELAY_ORIGIN = "https://authority.invalid/";

export async function toPlain(response: Response): Promise<PlainResponse> {
  const { status, headers } = response;
  return { status, headers: [...headers], body: await response.arrayBuffer() };
}

/** A worker is given `proxy(relay)`, and makes its client here too. */
export function clientThrough(relay: Relay): Client {
  const isInPage = "document" in globalThis;
  return createClient({
    url: RELAY_ORIGIN,
    async fetch(url, { method = "GET", headers, body, signal }) {
      const request = {
        path: url.slice(RELAY_ORIGIN.length),
        method,
        headers,
        body,
      } as PlainRequest;
      // A signal cannot cross to another thread.
      const reply = await relay(request, (isInPage && signal) || undefined).catch((error) => {
        signal?.throwIfAborted();
        const { message, hint = "reload the page" } = factsOf(error);
        throw new ApiError("unreachable", message, hint);
      });
      return new Response(reply.body.byteLength > 0 ? reply.body : null, reply);
    },
  });
}
