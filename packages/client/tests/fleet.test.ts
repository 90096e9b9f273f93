import { runFleet } from "@anonattest/client";
import { beforeAll, expect, test } from "vitest";
import { KINDS } from "../../authority/tests/support/devices.ts";
import { ADMIN_TOKEN, openTestAuthority } from "../../authority/tests/support.ts";
import { Tally } from "../src/fleet/tally.ts";
import { atFirst, lineTo, losingReply, newGroup, utf8 } from "./support.ts";

let authority: Awaited<ReturnType<typeof openTestAuthority>>;
beforeAll(async () => {
  authority = await openTestAuthority();
});

async function trial(options) {
  const group = await newGroup(authority, options);
  const line = lineTo(authority, ADMIN_TOKEN);
  return {
    group,
    line,
    run: (more) => runFleet({ client: line.client, name: group.name, ...more }),
  };
}

test.each(KINDS)(
  "a fleet of %s on %s keeps to its count and its concurrency",
  async (scheme, curve) => {
    const { group, line, run } = await trial({ scheme, curve, basename: utf8("shop") });
    let [underWay, most] = [0, 0];
    line.routes.challenges = (pass) => {
      most = Math.max(most, ++underWay);
      return pass();
    };
    line.routes.attestations = (pass) => pass().finally(() => underWay--);
    expect(await run({ devices: 5, attestations: 12, concurrency: 3 })).toMatchObject({
      enrolment: { count: 5, outcomes: { enrolled: 5 } },
      attestation: { count: 12, outcomes: { valid: 12 } },
      cancelled: false,
    });
    expect([most, await group.countMembers()]).toEqual([3, 5]);
    const { items } = await authority.client.listAttestations({ name: group.name });
    expect(new Set(items.map(({ subject }) => subject)).size).toBe(5);
  },
);

test("failures and other verdicts are counted", async () => {
  const { group, line, run } = await trial();
  line.routes.enrolments = atFirst(losingReply);
  line.routes.attestations = atFirst(async (pass) => {
    const response = await pass();
    await authority.client.revokeGroup({ name: group.name });
    return response;
  });
  const { enrolment, attestation } = await run({ devices: 3, concurrency: 1 });
  expect([enrolment.outcomes, enrolment.errors]).toEqual([{ enrolled: 2 }, { unreachable: 1 }]);
  expect(attestation.outcomes).toEqual({ valid: 1, "revoked-group": 2 });
});

test("a run ends when its time is up, or when it is cancelled", async () => {
  const { line, run } = await trial({ scheme: "daa" });
  expect(await run({ devices: 2, seconds: 0.05 })).toMatchObject({ cancelled: false });

  const controller = new AbortController();
  line.routes.attestations = (pass) => pass().finally(() => setTimeout(() => controller.abort()));
  const { attestation, cancelled } = await run({
    devices: 2,
    seconds: 1e6,
    signal: controller.signal,
  });
  expect([cancelled, attestation.errors, attestation.count > 0]).toEqual([true, {}, true]);
});

test("a fleet that gets no tokens rejects", async () => {
  const { run } = await trial();
  const anonymous = run({ devices: 3, client: authority.clientWith() });
  await expect(anonymous).rejects.toMatchObject({ code: "unauthenticated" });
  await expect(run({ devices: 0 })).rejects.toThrow(TypeError);
});

test("percentiles are right to within 1%", () => {
  const tally = new Tally();
  for (let ms = 1000; ms > 0; ms--) tally.add("outcomes", "valid", ms);
  const { latencyMs, perSecond } = tally.report(4);
  expect([perSecond, latencyMs.max]).toEqual([250, 1000]);
  for (const [name, exact] of Object.entries({ p50: 500, p90: 900, p99: 990 })) {
    expect(Math.abs(latencyMs[name] / exact - 1)).toBeLessThan(0.01);
  }
});
