/** The HTTP API. It uses web APIs alone, so it serves Node and a browser's worker alike. */

import {
  API_LIMITS,
  ApiError,
  OPERATIONS,
  type Operation,
  type OperationName,
  PATH_FIELD,
} from "@anonattest/api";
import { Hono, type HonoRequest } from "hono";
import type { Caller, Context } from "../context.js";
import { overloaded, toApiError, withoutInternals } from "../errors.js";
import { authorise } from "./guards.js";
import { HANDLERS } from "./handlers.js";
import { parseInput, readInput } from "./input.js";
import { headersFor, problemResponse, successResponse } from "./responses.js";

/** What the host adds to a request. */
export interface Bindings {
  /** Needs no token. Never set it for a request from the network. */
  trusted?: Caller | undefined;
}

export type App = Hono<{ Bindings: Bindings }>;

type AnyHandler = (context: Context, input: unknown, caller: Caller) => Promise<unknown>;

const DEVICE: Caller = { name: "device", role: "read-only" };
/** Just short of the longest string that engines hold. */
const TRUSTED_BODY = 500 * 1024 * 1024;
const PREFLIGHT = {
  "access-control-allow-headers": "content-type, if-none-match",
  "access-control-max-age": "3600",
};

/** An EPID signature grows with its SigRL, so only a long attestation needs to know the group. */
async function bodyLimitOf(context: Context, name: OperationName, request: HonoRequest) {
  const { isLarge }: Operation = OPERATIONS[name];
  if (isLarge) return API_LIMITS.largeBody;
  const isShort = Number(request.header("content-length")) <= API_LIMITS.body;
  if (name !== "attest" || isShort) return API_LIMITS.body;
  const group = parseInput(OPERATIONS.getGroup.input, request.param()) as { name: string };
  const { lists } = await context.catalog.get(group.name);
  return API_LIMITS.body + API_LIMITS.bodyPerSigRlEntry * (lists.sigRl?.count ?? 0);
}

function refuseUnknown(context: Context, error: ApiError, headers = {}): Response {
  context.observer?.onRequest({ operation: undefined, status: error.status, seconds: 0 });
  return problemResponse(error, { ...headersFor({ access: "admin" }), ...headers });
}

/** Answers a browser's preflight for the public methods of a path, and refuses other methods. */
function addFallback(app: App, context: Context, path: string, operations: Operation[]): void {
  const methodsOf = (some: Operation[]) => some.map(({ method }) => method).join(", ");
  const open = operations.filter(({ access }) => access === "public");
  const allow = methodsOf(operations);
  app.all(path, ({ req }) => {
    if (req.method === "OPTIONS" && open[0]) {
      const methods = { "access-control-allow-methods": methodsOf(open) };
      const headers = { ...headersFor(open[0]), ...PREFLIGHT, ...methods };
      return new Response(null, { status: 204, headers });
    }
    const error = new ApiError(
      "method-not-allowed",
      "the route has no such method",
      `use ${allow}`,
    );
    return refuseUnknown(context, error, { allow });
  });
}

export function createApp(context: Context): App {
  const app: App = new Hono();
  let underWay = 0;

  function routeOf(name: OperationName) {
    const operation: Operation = OPERATIONS[name];
    const { access } = operation;
    const headers = headersFor(operation);
    // A crowd of devices must not keep out an operator, or make the replica look dead.
    const share = access === "public" && name !== "getHealth" ? 1 : 0;
    return async ({ req, env }: { req: HonoRequest; env: Bindings | undefined }) => {
      const start = performance.now();
      let caller: Caller | undefined;
      let error: ApiError | undefined;
      let response: Response;
      try {
        underWay += share;
        if (share && underWay > context.settings.maxRequests) throw overloaded("too many requests");
        if (access !== "public") caller = await authorise(context, req, access, env?.trusted);
        const limit = env?.trusted ? TRUSTED_BODY : await bodyLimitOf(context, name, req);
        const input = await readInput(operation, req, limit);
        const result = await (HANDLERS[name] as AnyHandler)(context, input, caller ?? DEVICE);
        response = successResponse(operation, req, result, headers);
        // Hono drops the body, which would leave a backup's transaction open.
        if (req.method === "HEAD" && result instanceof ReadableStream) await result.cancel();
      } catch (thrown) {
        error = toApiError(thrown);
        response = problemResponse(caller ? error : withoutInternals(error), headers);
      } finally {
        underWay -= share;
      }
      const seconds = (performance.now() - start) / 1000;
      const { status } = response;
      context.observer?.onRequest({ operation: name, status, seconds, caller, error });
      return response;
    };
  }

  const byPath = new Map<string, Operation[]>();
  for (const [name, operation] of Object.entries<Operation>(OPERATIONS)) {
    const path = operation.path.replace(PATH_FIELD, ":$1");
    app.on(operation.method, path, routeOf(name as OperationName));
    byPath.set(path, [...(byPath.get(path) ?? []), operation]);
  }
  for (const [path, operations] of byPath) addFallback(app, context, path, operations);
  app.notFound(() =>
    refuseUnknown(
      context,
      new ApiError(
        "not-found",
        "there is no such route",
        "check that the server's URL has no /v1 of its own; /openapi.json lists the routes",
      ),
    ),
  );
  return app;
}
