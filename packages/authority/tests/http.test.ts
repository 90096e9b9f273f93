import { API_LIMITS } from "@anonattest/client";
import { beforeAll, expect, test } from "vitest";
import { bulkDevices, codeOf, refusal, utf8 } from "./support/devices.ts";
import { runSql } from "./support/store.ts";
import { ADMIN_TOKEN, openTestAuthority } from "./support.ts";

const name = "sensors";
const CHALLENGES = `/v1/groups/${name}/challenges`;
const ATTESTATIONS = `/v1/groups/${name}/attestations`;
const admin = { authorization: `Bearer ${ADMIN_TOKEN}` };

let here: Awaited<ReturnType<typeof openTestAuthority>>;
beforeAll(async () => {
  here = await openTestAuthority({ settings: { maxRequests: 4 } });
  await here.client.createGroup({ name });
});

const send = (path, init) => here.fetch(here.url + path, init);
const post = (path, body, headers) => send(path, { method: "POST", body, headers, duplex: "half" });

test.each([undefined, "", "{}", '\uFEFF{"audience": null}\r\n'])(
  "a challenge needs no more of a body than %j",
  async (body) => expect((await post(CHALLENGES, body)).status).toBe(201),
);

test.each([
  [CHALLENGES, '{"nonce": "secret', "the body is not a JSON object"],
  [CHALLENGES, "[]", "the body is not a JSON object"],
  [CHALLENGES, '{"audiance": "x"}', 'there is no field "audiance"'],
  [CHALLENGES, '{"audience": ["x"]}', "audience is not of the type string"],
  [
    CHALLENGES,
    '{"audience": "a\\u0000"}',
    "audience has a line break, a control character or broken Unicode",
  ],
  [
    CHALLENGES,
    '{"nonce": "\\ud800"}',
    "nonce has a line break, a control character or broken Unicode",
  ],
  [CHALLENGES, `{"nonce": "${"n".repeat(257)}"}`, "nonce has more than 256 characters"],
  [ATTESTATIONS, '{"challenge": "x"}', "signature is missing"],
  [ATTESTATIONS, '{"challenge": "x", "signature": "not base64!"}', "signature is not base64"],
])("%s refuses %j as problem+json", async (path, body, detail) => {
  const response = await post(path, body);
  expect(response.headers.get("content-type")).toBe("application/problem+json");
  expect(await response.json()).toMatchObject({
    ...{ type: "urn:anonattest:problem:bad-request", title: "bad request", status: 400, detail },
    hint: expect.any(String),
  });
});

test("a payload and a page have limits", async () => {
  const payload = new Uint8Array(API_LIMITS.payload + 1);
  for (const call of [
    () => here.client.attest({ name, challenge: "x", signature: utf8(""), payload }),
    () => here.client.listAudit({ limit: 1001 }),
    () => here.client.listAudit({ limit: 0 }),
    () => here.client.listAudit({ cursor: "x" }),
  ]) {
    expect(await codeOf(call())).toBe("bad-request");
  }
});

test("a long body is refused without being read to its end", async () => {
  let sent = 0;
  const endless = () =>
    new ReadableStream({
      pull(stream) {
        sent += 65_536;
        stream.enqueue(new Uint8Array(65_536).fill(32));
      },
    });
  expect((await post(ATTESTATIONS, endless())).status).toBe(413);
  expect(sent).toBeLessThan(2 * API_LIMITS.body);
  sent = 0;
  const stated = { "content-length": String(API_LIMITS.largeBody + 1) };
  expect((await post("/v1/imports", endless(), { ...admin, ...stated })).status).toBe(413);
  expect((await post("/v1/imports", endless())).status).toBe(401);
  expect(sent).toBeLessThan(API_LIMITS.body);
});

test("an attestation may be longer by a proof for each entry of the SigRL", async () => {
  const [device] = await bulkDevices(here.client, name, 1);
  const statusOf = async (excess) =>
    (await post(ATTESTATIONS, "{}".padEnd(API_LIMITS.body + excess))).status;
  expect([await statusOf(0), await statusOf(1)]).toEqual([400, 413]);
  await here.client.revokeSignature({ name, attestation: (await device.attest()).id });
  expect([await statusOf(256), await statusOf(257)]).toEqual([400, 413]);
});

test("too many requests at once get 503 with Retry-After", async () => {
  const streams = [];
  const slow = [1, 2, 3, 4].map(() =>
    post(CHALLENGES, new ReadableStream({ start: (it) => streams.push(it) })),
  );
  expect(await refusal(here.client.createChallenge({ name }))).toMatchObject({
    status: 503,
    retryAfter: 1,
  });
  await here.client.getHealth();
  await here.client.getGroup({ name });
  for (const [index, stream] of streams.entries()) {
    if (index % 2) stream.error(new Error("the client left"));
    else stream.close();
  }
  expect((await Promise.all(slow)).map(({ status }) => status)).toEqual([201, 400, 201, 400]);
  await here.client.createChallenge({ name });
});

test("an unknown route, method or group is a problem too", async () => {
  for (const [path, method, status] of [
    ["/v2/groups", "GET", 404],
    [CHALLENGES, "GET", 405],
    ["/v1/groups/absent/challenges", "POST", 404],
    ["/v1/groups/%00%ff/challenges", "POST", 400],
  ]) {
    const response = await send(path, { method });
    expect([response.status, (await response.json()).status]).toEqual([status, status]);
    if (status === 405) expect(response.headers.get("allow")).toBe("POST");
  }
});

test("any site's page may attest", async () => {
  const headers = { origin: "https://shop.example" };
  const preflight = await send(CHALLENGES, { method: "OPTIONS", headers });
  expect([preflight.status, preflight.headers.get("access-control-allow-methods")]).toEqual([
    204,
    "POST",
  ]);
  expect((await post(CHALLENGES, "{}", headers)).headers.get("access-control-allow-origin")).toBe(
    "*",
  );
});

test("a backup that nobody reads leaves no transaction open", async () => {
  await send("/v1/backup", { method: "HEAD", headers: admin });
  await (await here.client.getBackup()).body.cancel();
  await here.client.createGroup({ name: "afterwards" });
  expect(await runSql(here.location, "pragma wal_checkpoint(truncate)")).toMatchObject([
    { busy: 0 },
  ]);
});

test("the OpenAPI document has every schema that it refers to", async () => {
  const text = await (await send("/openapi.json")).text();
  const { components, paths } = JSON.parse(text);
  const referred = Array.from(text.matchAll(/"#\/components\/schemas\/(\w+)"/g), ([, id]) => id);
  expect([...new Set(referred)].sort()).toEqual(Object.keys(components.schemas).sort());
  expect(paths["/v1/groups/{name}/attestations"].post).toMatchObject({
    parameters: [{ name: "name", in: "path", required: true }],
    requestBody: {
      content: {
        "application/json": {
          schema: {
            required: ["challenge", "signature"],
            properties: { signature: { type: "string", contentEncoding: "base64" } },
          },
        },
      },
    },
  });
});
