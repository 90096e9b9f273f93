/** The OpenAPI document, made from the table of operations. */

import { OPERATIONS_BY_TOPIC, type Operation, Problem, pathFieldsOf } from "@anonattest/api";
import {
  OpenApiGeneratorV31,
  type ResponseConfig,
  type RouteConfig,
} from "@asteasolutions/zod-to-openapi";
import * as z from "zod";

const SCHEME = "bearer";

const problem = (description: string): ResponseConfig => ({
  description,
  content: { "application/problem+json": { schema: Problem } },
});

function requestOf(operation: Operation): NonNullable<RouteConfig["request"]> {
  const inPath = pathFieldsOf(operation);
  const fields = Object.entries(operation.input.shape);
  const part = (isInPath: boolean) =>
    z.strictObject(
      Object.fromEntries(fields.filter(([name]) => inPath.includes(name) === isInPath)),
    );
  const [params, rest] = [part(true), part(false)];
  if (operation.method !== "POST") return { params, query: rest };
  const required = !rest.safeParse({}).success;
  return { params, body: { required, content: { "application/json": { schema: rest } } } };
}

function responsesOf({ output, status = 200, access, isTagged }: Operation) {
  const content =
    typeof output === "string" ? { [output]: {} } : { "application/json": { schema: output } };
  return {
    [status]: { description: "Done", content },
    ...(isTagged && { 304: { description: "If-None-Match has the current ETag" } }),
    ...(access !== "public" && {
      401: problem("The bearer token is missing, wrong, expired or void"),
      403: problem("The token's role is too low, or another site's page is calling"),
    }),
    429: problem("Too many requests: see Retry-After"),
    503: problem("Overloaded, or the store cannot be used: see Retry-After"),
    default: problem("Refused: `code` says why"),
  };
}

function routeOf(topic: string, name: string, operation: Operation): RouteConfig {
  const { method, path, summary, access } = operation;
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path,
    operationId: name,
    summary,
    tags: [topic],
    // The requirement lists the least role.
    security:
      access === "public" ? [] : [{ [SCHEME]: [access === "read" ? "read-only" : "admin"] }],
    request: requestOf(operation),
    responses: responsesOf(operation) as RouteConfig["responses"],
  };
}

function documentOf(version: string): object {
  const routes = Object.entries(OPERATIONS_BY_TOPIC).flatMap(([topic, operations]) =>
    Object.entries<Operation>(operations).map(([name, operation]) => ({
      type: "route" as const,
      route: routeOf(topic, name, operation),
    })),
  );
  const component = { type: "http", scheme: "bearer" } as const;
  return new OpenApiGeneratorV31([
    { type: "component", componentType: "securitySchemes", name: SCHEME, component },
    ...routes,
  ]).generateDocument({
    openapi: "3.1.0",
    info: {
      title: "anonattest authority",
      version,
      description: "Groups, enrolment, revocation and attestation. Binary values are in base64.",
      license: { name: "Apache-2.0", identifier: "Apache-2.0" },
    },
  });
}

let json: string | undefined;

export function openApiJson(version: string): string {
  json ??= JSON.stringify(documentOf(version));
  return json;
}
