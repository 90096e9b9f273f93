import { beforeAll, describe, expect, test } from "vitest";
import { skipSeconds } from "../support/clock.ts";
import { codeOf, utf8 } from "../support/devices.ts";
import { dump, storeHolds } from "../support/store.ts";
import { ADMIN_TOKEN } from "../support.ts";

/** Spelt out here, so that no route can become public, or open to readers, unnoticed. */
const PUBLIC = [
  "GET /.well-known/jwks.json",
  "GET /healthz",
  "GET /openapi.json",
  "GET /v1/groups/{name}/files/{file}",
  "GET /v1/groups/{name}/key",
  "GET /v1/groups/{name}/lists",
  "POST /v1/groups/{name}/attestations",
  "POST /v1/groups/{name}/challenges",
  "POST /v1/groups/{name}/enrolments",
  "POST /v1/groups/{name}/joins",
];
const SESSIONS = ["POST /v1/sessions", "DELETE /v1/session"];
const isForReaders = (route) =>
  SESSIONS.includes(route) || (route.startsWith("GET ") && route !== "GET /v1/backup");

export function accessSuite({ open }) {
  describe("access", () => {
    let here: Awaited<ReturnType<typeof open>>;
    let routes: { route: string; security: object[] }[];
    let guarded: string[];
    beforeAll(async () => {
      here = await open();
      await here.client.createGroup({ name: "x" });
      const { paths } = await (await here.client.getOpenApi()).json();
      routes = Object.entries(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, { security }]) => ({
          route: `${method.toUpperCase()} ${path}`,
          security,
        })),
      );
      guarded = routes.map(({ route }) => route).filter((route) => !PUBLIC.includes(route));
    });

    async function call(route, headers) {
      const [method, path] = route.split(" ");
      const response = await here.fetch(here.url + path.replace(/\{\w+\}/g, "x"), {
        method,
        headers,
      });
      await response.arrayBuffer();
      return response;
    }
    const bearer = (token) => ({ authorization: `Bearer ${token}` });
    const newToken = (role, terms) =>
      here.client.createAccessToken({ label: "tests", role, ...terms });

    test("is described for every route that the app has", () => {
      const served = here.app.routes
        .filter(({ method }) => method !== "ALL")
        .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
      expect(routes.map(({ route }) => route).sort()).toEqual(served.sort());
      for (const { route, security } of routes) {
        const role = isForReaders(route) ? "read-only" : "admin";
        expect(security, route).toEqual(PUBLIC.includes(route) ? [] : [{ bearer: [role] }]);
      }
      expect(guarded.length).toBe(routes.length - PUBLIC.length);
    });

    test("is refused on every guarded route to a missing, wrong, expired, void or read-only token", async () => {
      const [reader, expired, voided] = [
        await newToken("read-only"),
        await newToken("admin", { lifetimeSeconds: 1 }),
        await newToken("admin"),
      ];
      await here.client.voidAccessToken({ id: voided.id });
      skipSeconds(1);
      const before = await dump(here.location);
      const wrong = [
        "wrong",
        `${ADMIN_TOKEN}x`,
        expired.token,
        voided.token,
        before.access_tokens[0].digest,
      ];
      const refused = [
        {},
        { authorization: "Bearer" },
        { authorization: `Basic ${ADMIN_TOKEN}` },
        ...wrong.map(bearer),
      ];
      for (const route of guarded) {
        for (const headers of refused) {
          const response = await call(route, headers);
          expect([response.status, response.headers.get("www-authenticate")], route).toEqual([
            401,
            "Bearer",
          ]);
        }
        if (SESSIONS.includes(route)) continue;
        const { status } = await call(route, bearer(reader.token));
        if (isForReaders(route)) expect([200, 400, 404, 409], route).toContain(status);
        else expect(status, route).toBe(403);
      }
      expect(await dump(here.location)).toEqual(before);
    });

    test("is refused on every guarded route to another site's page, even with a token", async () => {
      for (const route of guarded) {
        for (const site of [
          { origin: "https://evil.example" },
          { origin: "null" },
          { "sec-fetch-site": "cross-site" },
          { "sec-fetch-site": "same-site" },
        ]) {
          const { status, headers } = await call(route, { ...bearer(ADMIN_TOKEN), ...site });
          expect([status, headers.get("access-control-allow-origin")], route).toEqual([403, null]);
        }
        const preflight = await call(route.replace(/^\w+/, "OPTIONS"), {
          origin: "https://evil.example",
        });
        expect(preflight.headers.get("access-control-allow-headers") ?? "").not.toContain(
          "authorization",
        );
      }
      for (const site of [{ origin: here.url }, { "sec-fetch-site": "same-origin" }]) {
        expect((await call("GET /v1/groups", { ...bearer(ADMIN_TOKEN), ...site })).status).toBe(
          200,
        );
      }
    });

    test("needs no token on a public route, and an admin's opens every other", async () => {
      const { token } = await newToken("admin");
      await here.client.createGroup({ name: "y" });
      for (const route of PUBLIC)
        expect([401, 403], route).not.toContain((await call(route)).status);
      for (const route of guarded) {
        const { status } = await call(route.replace("{name}", "absent"), bearer(token));
        expect([200, 201, 400, 404, 409], route).toContain(status);
      }
    });

    test("tokens are stored hashed, and name their holder in the audit log", async () => {
      const { token } = await here.client.createAccessToken({ label: "alice", role: "admin" });
      await here.clientWith(token).createGroup({ name: "by-alice" });
      expect((await here.client.listAudit({ name: "by-alice" })).items[0].actor).toBe(
        "token:alice",
      );
      for (const secret of [token.slice(-64), ADMIN_TOKEN]) {
        expect(await storeHolds(here.location, utf8(secret))).toBe(false);
      }
      expect(JSON.stringify(await here.client.listAccessTokens())).not.toContain(token);
    });

    test("is refused to all where no admin token is set", async () => {
      const { clientWith } = await open({
        location: here.location,
        settings: { adminToken: undefined },
      });
      for (const token of [undefined, "undefined", ADMIN_TOKEN]) {
        expect(await codeOf(clientWith(token).listGroups())).toBe("unauthenticated");
      }
    });
  });
}
