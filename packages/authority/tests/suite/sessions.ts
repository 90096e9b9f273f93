import { API_LIMITS } from "@anonattest/client";
import { beforeAll, describe, expect, test } from "vitest";
import { backupOf, restoreText } from "../support/backups.ts";
import { signIn } from "../support/browser.ts";
import { skipSeconds, stopClock } from "../support/clock.ts";
import { codeOf, utf8 } from "../support/devices.ts";
import { runSql, storeHolds } from "../support/store.ts";
import { ADMIN_TOKEN } from "../support.ts";

export function sessionsSuite({ open }) {
  describe("a session", () => {
    let here: Awaited<ReturnType<typeof open>>;
    beforeAll(async () => {
      here = await open();
    });
    const newReader = (terms) =>
      here.client.createAccessToken({ label: "bob", role: "read-only", ...terms });
    const expectEnded = async (client) =>
      expect(await codeOf(client.getStatus())).toBe("unauthenticated");

    test("has its token's name and role on every replica, is audited, and is stored hashed", async () => {
      stopClock();
      const { session, client, clientOf, token, cookie } = await signIn(
        here,
        (await newReader()).token,
      );
      const caller = { name: "token:bob", role: "read-only" };
      const expiresAt = new Date(Date.now() + 12 * 3600_000).toISOString();
      expect(session).toEqual({ token, expiresAt, caller });
      const via = await open({ location: here.location });
      expect((await clientOf({ via }).getStatus()).caller).toEqual(caller);
      expect(await codeOf(client.createGroup({ name: "x" }))).toBe("forbidden");
      const [entry] = (await client.listAudit()).items;
      expect(entry).toMatchObject({ actor: caller.name, action: "access.sign-in" });
      for (const half of [token, cookie]) {
        expect(await storeHolds(here.location, utf8(half.slice(-64)))).toBe(false);
      }
    });

    test("needs both of its own halves, and makes no other", async () => {
      const [one, other] = [await signIn(here, ADMIN_TOKEN), await signIn(here, ADMIN_TOKEN)];
      await expectEnded(one.clientOf({ cookie: "" }));
      await expectEnded(one.clientOf({ cookie: other.cookie }));
      await expectEnded(one.clientOf({ token: undefined }));
      await expectEnded(one.clientOf({ token: one.cookie.split("=")[1] }));
      await one
        .clientOf({ cookie: `a=%zz; ${one.cookie}; b` })
        .createAccessToken({ label: "x", role: "admin" });
      expect(await codeOf(one.client.createSession())).toBe("forbidden");
    });

    test("has a cookie that scripts and other sites cannot use, under a name of its store's", async () => {
      const { setCookie, cookie } = await signIn(here, ADMIN_TOKEN);
      expect(setCookie).toBe(`${cookie}; Max-Age=43200; Path=/; HttpOnly; SameSite=Strict`);
      for (const overHttps of [
        { url: "https://authority.test" },
        { headers: { "x-forwarded-proto": "https, http" } },
        { headers: { origin: "https://authority.test" } },
      ]) {
        expect((await signIn(here, ADMIN_TOKEN, overHttps)).setCookie).toContain("; Secure");
      }
      const elsewhere = await signIn(await open(), ADMIN_TOKEN);
      expect(elsewhere.cookie.split("=")[0]).not.toBe(cookie.split("=")[0]);
    });

    test("ends alone on signing out, which clears its cookie", async () => {
      const [{ token, cookie, client }, other] = [
        await signIn(here, ADMIN_TOKEN),
        await signIn(here, ADMIN_TOKEN),
      ];
      const headers = { authorization: `Bearer ${token}`, cookie };
      const response = await here.fetch(`${here.url}/v1/session`, { method: "DELETE", headers });
      expect(await response.json()).toEqual({});
      expect(response.headers.get("set-cookie")).toContain(
        `${cookie.split("=")[0]}=; Max-Age=0; Path=/`,
      );
      await expectEnded(client);
      await other.client.getStatus();
      expect(await codeOf(here.client.endSession())).toBe("not-applicable");
    });

    test("ends when its token is voided, expires or changes", async () => {
      const [voided, brief] = [await newReader(), await newReader({ lifetimeSeconds: 600 })];
      const [ofVoided, ofBrief] = [
        await signIn(here, voided.token),
        await signIn(here, brief.token),
      ];
      const ofAdmin = await signIn(here, ADMIN_TOKEN);
      await here.client.voidAccessToken({ id: voided.id });
      await expectEnded(ofVoided.client);
      for (const adminToken of ["another", undefined]) {
        const via = await open({ location: here.location, settings: { adminToken } });
        await expectEnded(ofAdmin.clientOf({ via }));
        await ofBrief.clientOf({ via }).getStatus();
      }
      expect(ofBrief.session.expiresAt).toBe(brief.expiresAt);
      skipSeconds(600);
      await expectEnded(ofBrief.client);
    });

    test("ends after twelve hours, and is then swept", async () => {
      const { client } = await signIn(here, ADMIN_TOKEN);
      skipSeconds(API_LIMITS.sessionSeconds + 1);
      await expectEnded(client);
      await here.tidy();
      expect(await runSql(here.location, "select id from sessions")).toEqual([]);
    });

    test("gives way only to too many of its own token's", async () => {
      const ofAdmin = await signIn(here, ADMIN_TOKEN);
      const { token } = await newReader();
      const oldest = await signIn(here, token);
      skipSeconds(1);
      for (let count = 1; count < API_LIMITS.sessionsPerToken; count++) await signIn(here, token);
      await oldest.client.getStatus();
      await signIn(here, token);
      await expectEnded(oldest.client);
      await ofAdmin.client.getStatus();
    });

    test("is in no backup, and ends on a restore", async () => {
      const { client } = await signIn(here, ADMIN_TOKEN);
      await restoreText(here.location, await backupOf(client));
      await expectEnded(client);
      expect(await runSql(here.location, "select id from sessions")).toEqual([]);
    });
  });
}
