// Signing in, where the browser or a proxy gets in the way.

import { afterEach, expect, test, vi } from "vitest";

vi.stubGlobal("location", { href: "https://authority.invalid/" });
vi.stubGlobal("addEventListener", () => {});
const { serverBackend, signIn, storedSession } = await import("../src/backend/server.ts");

const caller = { name: "admin", role: "admin" };
const STATUS = {
  ...{ version: "0", database: "sqlite", issuer: "", ca: "", caFingerprint: "" },
  ...{ groups: 0, heldGroups: [], caller },
};
const REFUSAL = {
  ...{ type: "", title: "", detail: "", hint: "" },
  ...{ status: 401, code: "unauthenticated" },
};

/** Its clock is years behind. */
function serve(otherwise) {
  const session = { token: "session", expiresAt: "2001-01-01T00:00:00.000Z", caller };
  vi.stubGlobal("fetch", async (url) =>
    `${url}`.endsWith("/sessions") ? Response.json(session, { status: 201 }) : otherwise(),
  );
}
const backend = () => serverBackend(storedSession.get(), () => {});

afterEach(() => {
  storedSession.set(undefined);
  vi.useRealTimers();
});

test("a session lasts its time by the browser's clock, whatever the server's says", async () => {
  serve(() => Response.json(STATUS));
  await signIn("token");
  expect(backend()?.caller).toEqual(caller);
  vi.setSystemTime(Date.now() + 12 * 3600_000);
  expect(backend()).toBeUndefined();
});

test("a cookie that does not come back is named, and no session is kept", async () => {
  serve(() => Response.json(REFUSAL, { status: 401 }));
  await expect(signIn("token")).rejects.toThrow("cookie did not come back");
  expect(storedSession.get()).toBeUndefined();
});

test("a proxy's redirect is named, and the session is kept", async () => {
  serve(() => Response.json(STATUS));
  await signIn("token");
  // Like a browser's opaque redirect, it has the status 0.
  serve(() => Response.error());
  await expect(backend().client.listGroups()).rejects.toThrow("was redirected");
  expect(storedSession.get()).toBeDefined();
});
