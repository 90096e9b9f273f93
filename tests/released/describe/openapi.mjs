// The HTTP API, from the document that the built server gives.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnServer } from "../../support/server.mjs";
import { Facts } from "../facts.mjs";

const BOUND = /^(max|min|exclusiveMax|exclusiveMin)(imum|Length|Items)$/;

class Describer {
  facts = new Facts();
  #components;
  #released;

  constructor({ components }, released) {
    this.#components = components.schemas;
    this.#released = released;
  }

  describeOperation(route, { operationId: name, security, parameters, requestBody, responses }) {
    const { facts } = this;
    facts.add(name, "is", route);
    facts.add(name, "takes", "request");
    facts.add(name, "needs", ...security.flatMap((schemes) => Object.values(schemes).flat()));
    for (const { name: field, in: place, required, schema } of parameters ?? []) {
      this.#describeField(name, `${name} ${place}.${field}`, "takes", schema, required);
    }
    for (const [type, { schema }] of Object.entries(requestBody?.content ?? {})) {
      facts.add(name, "takes", type);
      this.#describeField(name, `${name} body`, "takes", schema, requestBody.required);
    }
    for (const [status, { content = {} }] of Object.entries(responses)) {
      const isProblem = "application/problem+json" in content;
      facts.add(`${name} status`, "is", status);
      for (const [type, { schema = {} }] of Object.entries(content)) {
        const subject = isProblem ? "problem" : `${name} ${status}`;
        facts.add(subject, "is", type);
        this.#describeSchema(subject, "gives", schema);
      }
    }
  }

  #describeField(owner, path, verb, schema, isRequired) {
    if (!isRequired) this.facts.add(path, verb, "absent");
    else if (verb === "takes") this.facts.add(owner, "needs", path.slice(owner.length + 1));
    this.#describeSchema(path, verb, schema);
  }

  /** A component is spelled out wherever it is used, since its name is not on the wire. */
  #describeSchema(path, verb, schema) {
    const { $ref, anyOf = [], oneOf = [], allOf = [], properties = {}, required = [] } = schema;
    const parts = [...anyOf, ...oneOf, ...allOf];
    if ($ref) parts.push(this.#components[$ref.split("/").at(-1)]);
    for (const part of parts) this.#describeSchema(path, verb, part);
    const words = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
    const kinds = words?.map((word) => JSON.stringify(word)) ?? [schema.type ?? []].flat();
    this.facts.add(path, verb, ...kinds);
    if (verb === "takes") this.#describeLimits(path, schema);
    for (const [name, field] of Object.entries(properties)) {
      this.#describeField(path, `${path}.${name}`, verb, field, required.includes(name));
    }
    for (const item of [schema.items, schema.additionalProperties].filter(Boolean)) {
      this.#describeSchema(`${path}[]`, verb, item);
    }
  }

  /** A bound that is looser than the released one is stated as that one, which still suffices. */
  #describeLimits(path, schema) {
    if (schema.pattern) this.facts.add(path, "needs", `pattern ${schema.pattern}`);
    if ("default" in schema)
      this.facts.add(`${path} default`, "is", JSON.stringify(schema.default));
    for (const [name, bound] of Object.entries(schema).filter(([name]) => BOUND.test(name))) {
      const suffices = (need) => {
        const [kind, value] = need.split(" ");
        return (
          kind === name && (/max/i.test(name) ? Number(value) <= bound : Number(value) >= bound)
        );
      };
      const released = this.#released.valuesOf(path, "needs").find(suffices);
      this.facts.add(path, "needs", released ?? `${name} ${bound}`);
    }
  }
}

export function describeDocument(document, released) {
  const describer = new Describer(document, released);
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      describer.describeOperation(`${method.toUpperCase()} ${path}`, operation);
    }
  }
  return describer.facts;
}

export async function describe(released) {
  const data = mkdtempSync(join(tmpdir(), "anonattest-"));
  const server = await spawnServer({ location: { data }, args: ["--workers", "0"] });
  try {
    return describeDocument(await (await fetch(`${server.url}/openapi.json`)).json(), released);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
}
